import pytest

from tests.support.model_chat import TABLE
from tests.support.server import PREFIX

pytestmark = pytest.mark.anyio

REQUEST = "Book a table for 4 people on Friday"
GUARDED = TABLE + "permissions: [tables]"


async def test_the_agents_work_in_order_on_a_confirmed_write(site):
    async with site.serving(TABLE):
        chat = site.chat()
        reply = await chat.say(REQUEST, "yes")
        roles = [entry["agent_role"] for entry in (await chat.status())["logs"] if entry["turn"] == 2]
    assert roles == ["authenticator", "orchestrator", "critic", "worker", "critic", "worker"]
    assert (reply["completed"], len(reply["statusLines"])) == (True, 1)


async def test_understanding_is_logged_without_values(site):
    async with site.serving(TABLE):
        chat = site.chat()
        await chat.say(REQUEST)
        [entry] = await chat.logged("understand")
    assert set(entry["detail"].split(", ")) == {"start Table", "set guests", "set day"}


async def test_a_message_cannot_start_a_graph_that_the_caller_may_not_use(site, model):
    async with site.serving(GUARDED, model=model):
        response = await site.http.post(f"{PREFIX}/message", json={"message": REQUEST}, headers=site.headers())
    assert (response.status_code, model.requests) == (403, [])


async def test_permissions_are_checked_again_on_every_turn(site):
    async with site.serving(GUARDED):
        session_id = (await site.chat(permissions=["tables"]).say(REQUEST))["sessionId"]
        body = {"message": "yes", "session_id": session_id}
        response = await site.http.post(f"{PREFIX}/message", json=body, headers=site.headers())
    assert (response.status_code, site.reservations) == (403, [])


async def test_the_callers_claims_reach_a_graph_that_reads_them(site):
    async with site.serving(TABLE.replace("Reserved.", "Reserved for {{ user.sub }}.")):
        assert (await site.chat().say(REQUEST, "yes"))["response"] == "Reserved for ada."
