import asyncio

import pytest
from sqlalchemy import update

from handrail.errors import SessionBusy
from handrail.storage import tables
from tests.support.shop import hurry

pytestmark = pytest.mark.anyio
on_postgresql = pytest.mark.parametrize("environment", ["postgresql"], indirect=True)


async def ledger(customer):
    return [(row.tool, row.status) for row in await customer.rows(tables.ledger)]


async def held_in(tool, customer, shop, key=None):
    """The customer's yes, stopped in the middle of one write."""
    await customer.reach_confirmation()
    gate = shop.hold(tool)
    turn = asyncio.create_task(customer.say("yes", key))
    await gate.reached.wait()
    return gate, turn


async def test_a_write_is_in_the_ledger_before_it_is_sent_and_its_result_after(zoe, shop):
    gate, turn = await held_in("charge", zoe, shop)
    assert await ledger(zoe) == [("reserve", "succeeded"), ("charge", "pending")]
    gate.opened.set()
    await turn
    reserve, charge = await zoe.rows(tables.ledger)
    assert (charge.status, charge.result) == ("succeeded", {"receipt": "receipt-1"})
    assert charge.arguments == {"reservation": "reservation-1", "currency": "CAD"}
    assert shop.calls == [("quote", None), ("reserve", reserve.idempotency_key), ("charge", charge.idempotency_key)]
    assert reserve.idempotency_key != charge.idempotency_key


async def test_an_undo_is_recorded_like_any_write_and_the_redo_gets_a_new_key(zoe, shop):
    await zoe.reach_confirmation()
    shop.failing = {"charge"}
    assert "Quill" not in (await zoe.say("yes")).response
    assert await ledger(zoe) == [("reserve", "succeeded"), ("charge", "failed"), ("release", "succeeded")]
    assert [row.undoes for row in await zoe.rows(tables.ledger)] == [None, None, 1]
    shop.failing = set()
    assert (await zoe.say("yes")).completed
    assert len(set(shop.keys("reserve"))) == 2


async def test_a_write_whose_turn_died_goes_to_a_person_once_the_claim_lapses(services, zoe, shop):
    hurry(services, claim=0.2)
    _, turn = await held_in("charge", zoe, shop)
    turn.cancel()
    assert (await zoe.say("yes")).awaiting.reason == "unknown_outcome"
    assert await ledger(zoe) == [("reserve", "succeeded"), ("charge", "unknown")]
    assert len(shop.keys("charge")) == 1


async def test_a_retry_finishes_an_idempotent_write_whose_turn_died(services, zoe, shop):
    hurry(services, claim=0.2)
    _, turn = await held_in("reserve", zoe, shop, "key")
    turn.cancel()
    assert (await zoe.say("yes", "key")).completed
    first, second = shop.keys("reserve")
    assert first == second


async def test_a_refused_token_leaves_the_write_for_the_next_message(zoe, shop):
    await zoe.reach_confirmation()
    shop.host.turns_away = lambda seen: seen.body.get("params", {}).get("name") == "charge" and 401
    assert not (await zoe.say("yes")).conversation_ended
    assert await ledger(zoe) == [("reserve", "succeeded"), ("charge", "refused")]
    shop.host.turns_away = lambda seen: None
    assert (await zoe.say("yes")).completed
    assert await ledger(zoe) == [("reserve", "succeeded"), ("charge", "succeeded")]


@on_postgresql
async def test_a_renewed_claim_keeps_a_replica_out_for_as_long_as_the_write_takes(services, zoe, shop, environment):
    async with shop.open(environment) as replica:
        hurry(services, claim=1)
        hurry(replica, patience=1.5)
        gate, turn = await held_in("charge", zoe, shop)
        with pytest.raises(SessionBusy):
            await zoe.at(replica).say("cancel")
        gate.opened.set()
        assert (await turn).completed


@on_postgresql
async def test_a_late_result_is_recorded_and_advances_nothing(services, zoe, shop, environment):
    async with shop.open(environment) as replica:
        gate, turn = await held_in("charge", zoe, shop)
        lapse = update(tables.session).values(claimed_by=None, claimed_until=None)
        await services.database.run(lambda connection: connection.execute(lapse))
        assert (await zoe.at(replica).say("hello?")).awaiting.kind == "human"
        gate.opened.set()
        assert (await turn).awaiting.kind == "human"
    _, charge = await zoe.rows(tables.ledger)
    assert (charge.status, charge.late_status, charge.late_result) == ("unknown", "succeeded", {"receipt": "receipt-1"})
    assert "receipt" not in (await zoe.status()).state
    assert len(shop.keys("charge")) == 1


@on_postgresql
async def test_replicas_that_get_the_same_request_act_on_it_once(zoe, shop, environment):
    async with shop.open(environment) as replica:
        first, second = await asyncio.gather(
            *(each.say("A cake", "a", intent="Order") for each in (zoe, zoe.at(replica)))
        )
        assert first == second
        await zoe.say("Happy birthday")
        first, second = await asyncio.gather(zoe.say("yes", "b"), zoe.at(replica).say("yes", "b"))
    assert first == second
    assert [tool for tool, _ in shop.calls] == ["quote", "reserve", "charge"]


@on_postgresql
async def test_a_writes_result_outlasts_a_database_restart(zoe, shop, cluster):
    gate, turn = await held_in("charge", zoe, shop)
    cluster.stop()
    try:
        gate.opened.set()
        await asyncio.wait([turn], timeout=0.3)
    finally:
        cluster.start()
    assert (await turn).completed
    assert await ledger(zoe) == [("reserve", "succeeded"), ("charge", "succeeded")]
