import pytest
from sqlalchemy import select

from handrail.errors import NotFound
from handrail.storage import tables
from tests.support.shop import sign_in

pytestmark = pytest.mark.anyio


async def test_an_owner_who_may_not_inspect_sees_what_they_gave_or_were_shown(services):
    zoe = await sign_in(services, permissions=["order:write"])
    await zoe.reach_confirmation("Well done")
    await zoe.say("yes")
    status = await zoe.status()
    assert status.state == {"inscription": "Well done", "price": 25, "receipt": "receipt-1"}
    assert (status.logs, status.session.session_context) == ([], None)
    assert not any(secret in status.model_dump_json() for secret in ("margin-of-nine", "reservation-1"))


async def test_only_an_operator_of_the_same_tenant_sees_anothers_session(services, zoe):
    await zoe.reach_confirmation()
    operator = await sign_in(services, "olga", [], roles=["operator"])
    assert await services.inspector.status(operator.caller, zoe.session_id) == await zoe.status()
    for claims in ({"sub": "max"}, {"tenant": "other"}, {"tenant": "other", "roles": ["operator"]}):
        with pytest.raises(NotFound):
            await services.inspector.status((await sign_in(services, **claims)).caller, zoe.session_id)


async def test_logs_account_for_every_agent_and_hold_no_personal_value(zoe, shop, caplog):
    await zoe.reach_confirmation("For Zelda")
    shop.failing = {"charge"}
    await zoe.say("yes")
    status = await zoe.status()
    assert {log.agent_role for log in status.logs} >= {"authenticator", "orchestrator", "critic", "worker"}
    calls = [log for log in status.logs if log.mcp_tool_name]
    assert [log.mcp_tool_name for log in calls] == ["quote", "reserve", "charge", "release", "quote"]
    assert calls[0].mcp_tool_result == {"price": "number", "internal": "string"}
    assert calls[2].mcp_tool_args == {"reservation": "[reservation]", "currency": "CAD"}
    assert (status.session.total_agent_calls, status.session.total_mcp_calls) == (len(status.logs), len(calls))
    written = str(status.logs) + "".join(each.getMessage() for each in caplog.records if "handrail" in each.name)
    assert not any(value in written for value in ("Zelda", "margin-of-nine", "reservation-1"))


async def test_no_table_holds_the_token(services, zoe):
    await zoe.reach_confirmation()
    await zoe.say("yes", "key")
    stored = await services.database.run(
        lambda connection: str([connection.execute(select(table)).all() for table in tables.metadata.sorted_tables])
    )
    assert "receipt-1" in stored
    assert zoe.caller.token.rpartition(".")[2] not in stored
