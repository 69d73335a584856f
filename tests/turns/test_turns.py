import asyncio

import pytest
from sqlalchemy import event

from handrail.errors import BadRequest, MissingPermission, NotFound, SessionBusy, SessionEnded
from handrail.storage import tables
from tests.support.shop import Customer, hurry, sign_in

pytestmark = pytest.mark.anyio


async def test_a_repeat_gets_the_stored_reply_even_after_the_end(zoe, shop):
    await zoe.reach_confirmation()
    reply = await zoe.say("yes", "key")
    assert reply.completed
    assert await zoe.say("yes", "key") == reply
    assert len(shop.keys("charge")) == 1
    with pytest.raises(SessionEnded, match="completed"):
        await zoe.say("yes", "another key")


async def test_first_messages_under_one_key_make_one_session_for_each_caller(services, zoe):
    others = [await sign_in(services, "max"), await sign_in(services, "zoe", tenant="other")]
    callers = [zoe.caller] * 3 + [other.caller for other in others]
    replies = await asyncio.gather(*(Customer(services, each).say("A cake", "key", intent="Order") for each in callers))
    assert replies[0] == replies[1] == replies[2]
    assert len({reply.session_id for reply in replies}) == 3


async def test_a_key_serves_one_request_only(zoe):
    await zoe.say("A cake", "key", intent="Order")
    with pytest.raises(BadRequest, match="another request"):
        await zoe.say("Happy birthday", "key")
    with pytest.raises(BadRequest, match="another request"):
        await zoe.say("Two cakes", "key", session_id=None)
    assert (await zoe.status()).session.turn == 1


async def test_of_many_yeses_at_once_one_is_acted_on(zoe, shop):
    await zoe.reach_confirmation()
    outcomes = await asyncio.gather(*(zoe.say("yes") for _ in range(6)), return_exceptions=True)
    assert outcomes[0].completed
    assert all(isinstance(outcome, SessionEnded) for outcome in outcomes[1:])
    assert len(shop.keys("charge")) == 1


async def test_a_yes_that_was_waiting_before_its_question_buys_nothing(zoe, shop):
    await zoe.say("A cake", intent="Order")
    _, early = await asyncio.gather(zoe.say("Happy birthday"), zoe.say("yes"))
    assert (early.turn, early.awaiting.kind, shop.keys("reserve")) == (3, "confirmation", [])


async def test_a_message_gives_up_on_a_session_that_stays_busy(services, zoe, shop):
    await zoe.reach_confirmation()
    gate = shop.hold("charge")
    paying = asyncio.create_task(zoe.say("yes"))
    await gate.reached.wait()
    hurry(services, patience=0.1)
    with pytest.raises(SessionBusy, match="Send this one again"):
        await zoe.say("cancel")
    gate.opened.set()
    assert (await paying).completed


async def test_only_the_owner_with_the_graphs_permissions_takes_a_turn(services, zoe):
    await zoe.reach_confirmation()
    before = await zoe.status()
    for refusal, claims in [
        (NotFound, {"sub": "max"}),
        (NotFound, {"tenant": "other"}),
        (NotFound, {"sub": "max", "roles": ["operator"]}),
        (MissingPermission, {"permissions": []}),
    ]:
        with pytest.raises(refusal):
            await (await sign_in(services, **claims)).say("yes", session_id=zoe.session_id)
    assert await zoe.status() == before


async def test_look_ups_run_again_after_a_long_silence(services, zoe, shop):
    await zoe.reach_confirmation()
    shop.quoted["price"] = 30
    hurry(services, idle=-1)
    reply = await zoe.say("yes")
    assert (reply.awaiting.values["price"], shop.keys("reserve")) == (30, [])


@pytest.mark.parametrize("environment", ["postgresql"], indirect=True)
async def test_a_turn_without_writes_takes_two_statements(services, zoe):
    await zoe.say("A cake", intent="Order")
    engine, statements = await services.database.run(lambda connection: connection.engine), []
    event.listen(engine, "before_cursor_execute", lambda *given: statements.append(given[2]))
    await zoe.say("Happy birthday", "key")
    assert [statement.split()[0] for statement in statements] == ["SELECT", "WITH"]
    assert [row.turn for row in await zoe.rows(tables.turn)] == [1, 2]
