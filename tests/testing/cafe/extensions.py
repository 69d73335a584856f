from handrail import Declined, tool


@tool
def price_get(cups: int) -> dict:
    return {"price": cups * 2.5, "open": True, "unsaved": ["007", "yes", "1.50", None, "a: b #c"]}


@tool
def order_create(cups: int, day: str, customer: str) -> dict:
    if cups > 9:
        raise Declined("out of \x1b[31mbeans")
    return {"code": "007"}


@tool
def locker_find(member: str, pin: str) -> dict:
    return {"locker": 12, "echo": f"PIN {pin} accepted"}
