import json

import pytest

from handrail.dialogue.engine import replay
from handrail.storage import tables
from handrail.storage.sessions import load_session
from handrail.turns.snapshots import restore
from tests.support.shop import GRAPH, hurry, sign_in

pytestmark = pytest.mark.anyio


async def assert_replay_matches(customer):
    services, caller = customer.services, customer.caller
    replayed = replay(services.catalog, await services.inspector.inputs(customer.session_id))
    stored, _ = await services.database.run(load_session, customer.session_id, caller.tenant, caller.sub, None)
    assert replayed == await restore(stored, services.catalog, services.database)


async def test_replaying_the_stored_inputs_gives_the_stored_state(zoe, shop):
    await zoe.reach_confirmation()
    shop.failing = {"charge"}
    for message in ("repeat that", "yes", "no", "start over", "Get well soon"):
        await zoe.say(message)
        await assert_replay_matches(zoe)
    shop.failing = set()
    assert (await zoe.say("yes")).completed
    await assert_replay_matches(zoe)


async def test_a_session_finishes_on_the_graph_that_it_began_with(shop, environment):
    async with shop.open(environment) as services:
        zoe = await sign_in(services)
        await zoe.reach_confirmation()
    (shop.folder / "order.yaml").write_text(GRAPH.replace("Your receipt is", "Keep"))
    async with shop.open(environment) as services:
        zoe, newcomer = zoe.at(services), await sign_in(services, "max")
        await assert_replay_matches(zoe)
        await newcomer.reach_confirmation()
        assert (await zoe.say("yes")).response == "Your receipt is receipt-1."
        assert (await newcomer.say("yes")).response == "Keep receipt-1."


async def test_odd_values_come_back_as_they_were_stored(services, shop):
    zoe = await sign_in(services)
    await zoe.reach_confirmation('🎂 \\u0000 "Zoë" \\ {{ 7 * 7 }}')
    hurry(services, idle=-1)
    for value in (10**30, 0.1 + 0.2, 1e300, 1, True, 1.0, "007", "null", {"zulu": 1, "a": [1e22, None]}, {}):
        shop.quoted["internal"] = value
        await zoe.say("repeat that")
        assert json.dumps((await zoe.status()).state["internal"]) == json.dumps(value)
    assert (await zoe.status()).state["inscription"] == '🎂 \\u0000 "Zoë" \\ {{ 7 * 7 }}'
    await assert_replay_matches(zoe)


async def test_values_that_cannot_be_stored_do_not_lose_the_turn(zoe, shop):
    shop.quoted["internal"] = {"no\0te": "a\0b", "ratio": float("nan"), "limit": float("inf")}
    await zoe.reach_confirmation()
    assert (await zoe.status()).state["internal"] == {"note": "ab", "ratio": None, "limit": None}
    await assert_replay_matches(zoe)


async def test_a_yes_holds_for_a_question_that_shows_a_whole_object(zoe, shop):
    shop.quoted["price"] = {"currency": "CAD", "due": 25}
    await zoe.reach_confirmation()
    assert (await zoe.say("yes")).completed


async def test_each_variable_is_a_row_that_says_where_it_came_from(zoe):
    await zoe.reach_confirmation("Well done")
    assert {(row.key, row.value, row.source, row.node_context) for row in await zoe.rows(tables.state)} == {
        ("inscription", "Well done", "user", "order"),
        ("price", 25, "worker", "order"),
        ("internal", "margin-of-nine", "worker", "order"),
    }
