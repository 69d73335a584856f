from datetime import date, datetime, timedelta

import pytest
from mcp import Client

from handrail.agents.authenticator import Authenticator
from handrail.demo.office import Account, Declined, Office, Visit
from handrail.demo.server import back_office
from handrail.settings import Settings

pytestmark = pytest.mark.anyio
MONDAY = datetime.fromisoformat("2027-01-04T09:00-05:00")
PLACE = {"address": "1 Bay St", "city": "Toronto"}
SLOT = {"category": "Plumbing", "description": "Leak", "date": "2027-01-06", "time": "09:00", "technician": "Ana"}


async def test_the_office_goes_by_the_token_and_the_key(tmp_path, sqlite_environment):
    authenticator = Authenticator(Settings(sqlite_environment))
    zoe, stranger = (authenticator.issue(sub, 600, ["customer:write", "booking:write"]) for sub in ("zoe", "max"))
    async with Client(back_office(tmp_path / "office.db", authenticator.authenticate, MONDAY)) as client:

        async def call(tool, token, key, **arguments):
            meta = {"handrail/token": token, "handrail/idempotency-key": key}
            result = await client.call_tool(tool, arguments, meta=meta)
            return "declined" if result.is_error else result.structured_content

        person = PLACE | {"name": "Zoe", "phone": "+14165551234"}
        assert await call("customer_create", "forged", "a", **person) == "declined"
        assert await call("customer_create", authenticator.issue("zoe", 600), "a", **person) == "declined"
        customer = await call("customer_create", zoe, "a", **person)
        assert await call("customer_create", zoe, "a", **person) == customer

        visit = PLACE | SLOT | {"customer_id": customer["id"], "contact": "Zoe"}
        assert await call("task_create", stranger, "b", **visit) == "declined"
        booking = await call("task_create", zoe, "b", **visit)
        assert await call("task_create", zoe, "b", **visit) == booking
        assert await call("task_cancel", stranger, "c", id=booking["id"]) == "declined"
        assert await call("task_create", zoe, "d", **visit) == "declined"
        await call("task_cancel", zoe, "e", id=booking["id"])
        assert (await call("task_create", zoe, "f", **visit))["code"] == "TASK-0002"


def test_a_booking_is_changed_only_by_its_owner_once_and_before_it_begins(tmp_path):
    office, zoe, stranger = Office(tmp_path / "office.db", MONDAY), Account("", "zoe"), Account("", "max")
    customer = office.add_customer(zoe, "a", "Zoe", "+14165551234", *PLACE.values())["id"]
    day = date(2027, 1, 6)
    visit = Visit(customer, "Zoe", *PLACE.values(), "Plumbing", "Leak", day, "09:00", "Ana")
    booking = office.book(zoe, "b", visit)["id"]
    for key, start in (("c", "11:00"), ("d", "13:00"), ("c", "11:00")):
        office.move(zoe, key, booking, day, start, "Ana")
    assert [each["time"] for each in office.bookings(zoe, customer)] == ["13:00"]
    assert {office.complain(zoe, "e", customer, booking, "conduct", "Rude") for _ in range(2)} == {"CASE-0001"}

    later = Office(tmp_path / "office.db", MONDAY + timedelta(days=3))
    own = office.add_customer(stranger, "a", "Max", "+14165551234", *PLACE.values())["id"]
    assert office.bookings(stranger, customer) == []
    for attempt in (
        lambda: office.move(stranger, "f", booking, day, "09:00", "Ana"),
        lambda: office.complain(stranger, "g", own, booking, "conduct", "Rude"),
        lambda: office.complain(stranger, "h", customer, None, "conduct", "Rude"),
        lambda: later.move(zoe, "i", booking, date(2027, 1, 8), "09:00", "Ana"),
        lambda: later.cancel(zoe, booking),
    ):
        with pytest.raises(Declined):
            attempt()
