"""The local reading of the last message is given, so that these hold however the local tier is tuned."""

from unittest.mock import patch

import pytest

from handrail.dialogue.commands import Clarify, SetValue, Signal, Unclear
from handrail.understanding.local import LocalReader
from handrail.understanding.reading import Reading
from tests.support.fake_openai import COMPLETION_TOKENS, HANG, PROMPT_TOKENS, Raw, reading
from tests.support.model_chat import TABLE
from tests.support.model_chat import model as model
from tests.support.model_chat import site as site

pytestmark = pytest.mark.anyio

MISSED = Reading((Signal("not_understood"),), False)
FRIDAY = "2027-01-08"
ERRAND = """
name: Errand
description: Send a courier
examples: [Send a courier, Pick up a parcel for me]
fields:
  shop: {type: text, ask: "From which shop?"}
  phone: {type: phone}
  size: {type: choice, choices: [Small, Large]}
start: send
nodes:
  send:
    actions:
      - {call: look_up, effect: read, save: {slots: result.slots, margin: result.margin}}
      - collect: [shop, phone, size]
      - {choose: slot, from: slots, label: "{{ option.name }}"}
      - confirm: "{{ slot.name }}?"
"""
SLOTS = {"slots": [{"name": "Dawn", "cost": "hidden-1"}, {"name": "Dusk", "cost": "hidden-2"}], "margin": "hidden-3"}


@pytest.fixture
async def served(site, model):
    site.result |= SLOTS
    async with site.serving(TABLE, ERRAND, model=model):
        yield site


@pytest.fixture
def advised(model):
    async def say(chat, text, answer, local=MISSED, **options):
        read = LocalReader.read

        def given(reader, message, situation, intent=None):
            return local if message == text and not intent else read(reader, message, situation, intent)

        model.will_answer("read_message", answer)
        with patch.object(LocalReader, "read", given):
            return await chat.say(text, **options)

    return say


async def begun(site, intent, *messages):
    chat = site.chat()
    await chat.say(*messages or ["Hello"], intent=intent)
    return chat


async def test_plain_turns_call_no_model(served, model):
    await begun(served, "Table", "Book a table", "4", "Friday", "yes")
    assert served.reservations == [(4, FRIDAY)]
    assert not model.asked("read_message")


async def test_an_unsure_turn_makes_one_call_whose_tokens_are_recorded(served, model, advised):
    chat = await begun(served, "Table")
    await advised(chat, "We will be 4 by then", reading(("guests", "4", "4")))
    status, [call] = await chat.status(), await chat.logged("read_message")
    assert (status["state"], len(model.requests)) == ({"guests": 4}, 1)
    assert (call["model"], call["prompt_tokens"]) == ("gpt-5.6-luna", PROMPT_TOKENS)
    assert status["session"]["total_model_tokens"] == PROMPT_TOKENS + COMPLETION_TOKENS


@pytest.mark.parametrize("fault", [Raw(401), "Certainly!", HANG], ids=["down", "nonsense", "slow"])
async def test_when_the_model_fails_the_local_commands_stand(site, model, advised, fault):
    async with site.serving(TABLE, model=model, OPENAI_TIMEOUT_MS="300"):
        chat = await begun(site, "Table")
        await advised(chat, "4 or so", fault, Reading((SetValue("guests", 4),), False))
        assert await chat.state() == {"guests": 4}


async def test_a_value_that_only_the_model_sees_is_put_to_the_user(served, advised):
    chat = await begun(served, "Table")
    reply = await advised(chat, "We are a string quartet", reading(("guests", "quartet", "4")))
    assert ([option["value"] for option in reply["awaiting"]["options"]], await chat.state()) == (["4"], {})
    await chat.say("yes")
    assert await chat.state() == {"guests": 4}


@pytest.mark.parametrize(
    "claim",
    [
        ("guests", "six", "6"),
        ("guests", "wife", "2.5"),
        ("guests", "if", "2"),
        ("guests", "", "2"),
        ("guests", "wife", "1e999"),
        ("code", "wife", "R-9"),
    ],
)
async def test_a_value_that_is_not_grounded_typed_and_declared_is_dropped(served, advised, claim):
    chat = await begun(served, "Table")
    reply = await advised(chat, "Me and my wife", reading(claim))
    assert (reply["awaiting"]["options"], await chat.state()) == ([], {})


async def test_free_text_keeps_the_users_spelling_and_is_never_invented(served, advised):
    chat = await begun(served, "Errand")
    await advised(chat, "Try McBride Hardware first", reading(("shop", "McBride", "McBride Tools")))
    assert "shop" not in await chat.state()
    await advised(chat, "Try McBride Hardware first", reading(("shop", "", "mcbride hardware")))
    assert (await chat.state())["shop"] == "McBride Hardware"
    reply = await advised(chat, "It ends in 0132", reading(("phone", "0132", "+14155550132")))
    assert (reply["awaiting"]["options"], "phone" in await chat.state()) == ([], False)


async def test_the_graph_validates_a_models_value(served, advised):
    chat = await begun(served, "Table", "For 4 people")
    reply = await advised(chat, "Try January 2, 2027 then", reading(("day", "January 2, 2027", "2027-01-02")))
    assert "That day has passed." in reply["response"]
    assert await chat.state() == {"guests": 4}


async def test_a_wrong_model_does_not_spoil_a_local_value(served, advised):
    chat = await begun(served, "Table")
    wrong = reading(("guests", "2", "2"), ("day", "kids", FRIDAY), task="Errand", act="cancel")
    reply = await advised(chat, "4 with the 2 kids", wrong, Reading((SetValue("guests", 4),), False))
    assert (reply["intent"], reply["awaiting"]["fields"], await chat.state()) == ("Table", ["day"], {"guests": 4})


async def test_a_doubted_value_is_settled_only_if_both_tiers_agree_and_nothing_qualifies_it(served, advised):
    doubted = Reading((Unclear("day", "unsure", (FRIDAY,)),), False)
    chat = await begun(served, "Table", "For 4 people")
    await advised(chat, "Friday unless it rains", reading(("day", "Friday", FRIDAY)), doubted)
    reply = await advised(chat, "The eve of Friday", reading(("day", "eve of Friday", "2027-01-07")), doubted)
    assert [option["value"] for option in reply["awaiting"]["options"]] == ["2027-01-07", FRIDAY]
    assert await chat.state() == {"guests": 4}
    await advised(chat, "Friday suits the gang", reading(("day", "Friday", FRIDAY)), doubted)
    assert (await chat.state())["day"] == FRIDAY


@pytest.mark.parametrize(
    ("quoted", "options"), [("Acme tool hire", ["Acme tool hire", "Acme"]), ("from Acme tool", []), ("tool hire", [])]
)
async def test_a_fuller_name_than_the_local_one_is_put_to_the_user(served, advised, quoted, options):
    chat, local = await begun(served, "Errand"), Reading((SetValue("shop", "Acme"),), False)
    reply = await advised(chat, "Fetch it from Acme tool hire", reading(("shop", quoted, quoted)), local)
    assert [option["value"] for option in reply["awaiting"]["options"]] == options
    assert (await chat.state()).get("shop") == (None if options else "Acme")


async def test_only_an_offered_option_is_picked_and_hidden_values_stay_out_of_the_prompt(served, model, advised):
    chat = await begun(served, "Errand", "Send a courier", "Acme", "415 555 0132", "Small")
    await advised(chat, "Around sunset", reading(("slot", "sunset", "3")))
    assert "slot" not in await chat.state()
    await advised(chat, "Around sunset", reading(("slot", "sunset", "2")))
    assert (await chat.state())["slot"]["name"] == "Dusk"
    await advised(chat, "Hmm hmm", reading())
    assert "slot: Dusk" in model.requests[-1].text
    assert "hidden" not in str(model.requests)


@pytest.mark.parametrize(
    ("text", "local", "options", "is_reserved"),
    [
        ("Sounds really good to us", MISSED, {}, True),
        ("Sounds really good to us", MISSED._replace(is_refusal=True), {}, False),
        ("Sounds really good to us", MISSED, {"reply_to": 1}, False),
        ("Sounds good?", MISSED, {}, False),
        ("Purple bananas", MISSED, {}, False),
    ],
)
async def test_a_models_yes_needs_an_unrefused_current_assent(served, advised, text, local, options, is_reserved):
    chat = await begun(served, "Table", "For 4 people on Friday", "repeat that")
    await advised(chat, text, reading(act="yes"), local, **options)
    assert bool(served.reservations) == is_reserved


async def test_a_models_yes_skips_no_step(served, advised):
    chat = await begun(served, "Table", "For 4 people")
    reply = await advised(chat, "Friday, go ahead", reading(("day", "Friday", FRIDAY), act="yes"))
    assert (reply["awaiting"]["kind"], served.reservations) == ("confirmation", [])


@pytest.mark.parametrize(
    ("text", "ends"), [("Just forget about the whole thing", True), ("Don't cancel this", False), ("Bananas", False)]
)
async def test_a_models_cancel_must_be_borne_out_by_the_message(served, advised, text, ends):
    chat = await begun(served, "Table")
    assert (await advised(chat, text, reading(act="cancel")))["conversationEnded"] == ends


async def test_a_task_starts_if_the_router_leans_the_same_way_and_is_offered_otherwise(served, advised):
    torn = Reading((Clarify(("Table", "Errand"), "Dinner things"),), False)
    assert (await advised(served.chat(), "Dinner things", reading(task="Table"), torn))["intent"] == "Table"
    reply = await advised(served.chat(), "Dinner things", reading(task="Errand"), torn)
    assert [option["value"] for option in reply["awaiting"]["options"]] == ["Errand", "Table"]


async def test_a_graph_that_the_caller_may_not_use_is_neither_shown_nor_started(site, model, advised):
    async with site.serving(TABLE, ERRAND + "permissions: [couriers]", model=model):
        reply = await advised(site.chat(), "Things to move", reading(task="Errand"))
    assert (reply["intent"], reply["awaiting"]["options"]) == (None, [])
    assert "Errand" not in str(model.requests)


async def test_the_sessions_summary_stands_for_its_history(served, model, advised):
    chat = await begun(served, "Table", "A table for my aunt's jubilee", *["repeat that"] * 9)
    summary = (await chat.status())["session"]["conversation_summary"]
    await advised(chat, "Hmm hmm", reading())
    assert summary and summary in model.requests[-1].text
    assert "jubilee" not in model.requests[-1].text


async def test_among_many_graphs_the_nearest_are_shown(site, model, advised):
    tables = [TABLE.replace("Table", f"Table{number}") for number in range(40)]
    async with site.serving(*tables, ERRAND, model=model):
        await advised(site.chat(), "A parcel needs collecting", reading())
    tasks = model.requests[0].schema["properties"]["task"]["enum"]
    assert tasks[:2] == ["none", "Errand"]
    assert len(tasks) < 10
