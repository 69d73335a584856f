from datetime import datetime

import pytest
from mcp import Client

from handrail.agents.authenticator import Authenticator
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
