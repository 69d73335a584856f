import pytest

from handrail.errors import SetupError
from tests.support.fake_openai import Raw
from tests.support.model_chat import TABLE

pytestmark = pytest.mark.anyio

WEATHER = "What will the weather be like in Paris?"
RULED = TABLE + "boundaries:\n  rules: [No wagers., No parties of more than eight.]"


async def test_a_conversation_ends_at_its_turn_limit(site):
    async with site.serving(TABLE + "boundaries: {max_turns: 2}"):
        chat = site.chat()
        assert not (await chat.say("Book a table", "4"))["conversationEnded"]
        assert (await chat.say("Friday"))["endReason"] == "max_turns"


async def test_someone_who_waits_for_a_person_is_not_cut_off(site):
    async with site.serving(TABLE + "boundaries: {max_turns: 2}"):
        reply = await site.chat().say("Book a table", "Let me talk to a person", "Hello?", "Hello?")
    assert reply["awaiting"]["kind"] == "human"


@pytest.mark.parametrize(("limit", "reasons"), [(2, [None, "off_topic"]), (1, ["off_topic"]), ("never", [None] * 3)])
async def test_off_topic_messages_end_a_conversation_at_the_limit(site, limit, reasons):
    async with site.serving(TABLE + f"boundaries: {{off_topic_limit: {limit}, forbidden_topics: [weather]}}"):
        chat = site.chat()
        await chat.say("Book a table", "Hello", "Thanks")
        assert [(await chat.say(WEATHER))["endReason"] for _ in reasons] == reasons


async def test_a_yes_to_an_earlier_turn_confirms_nothing(site):
    async with site.serving(TABLE):
        chat = site.chat()
        first = await chat.say("Book a table for 4 people on Friday")
        await chat.say("Make it Saturday")
        reply = await chat.say("yes", reply_to=first["turn"])
        assert (reply["awaiting"]["kind"], site.reservations) == ("confirmation", [])
        assert (await chat.logged("review_conversation"))[-1]["error_message"] == "stale_answer"


async def test_a_write_that_succeeds_with_nothing_to_save_goes_to_a_person(site):
    site.result = {}
    async with site.serving(TABLE):
        chat = site.chat()
        reply = await chat.say("Book a table for 4 people on Friday", "yes")
        [review] = await chat.logged("review_worker_output")
    assert (reply["awaiting"]["kind"], len(site.reservations)) == ("human", 1)
    assert review["error_message"] == "The result has nothing for code"


async def test_an_empty_value_is_fine_where_the_graph_tests_for_it(site):
    site.result = {}
    async with site.serving(TABLE.replace("say: Reserved.", "say: Reserved{% if code %} as {{ code }}{% endif %}.")):
        assert (await site.chat().say("Book a table for 4 people on Friday", "yes"))["completed"]


async def test_a_message_that_breaks_a_rule_changes_nothing(site, model):
    model.will_answer("check_rules", {"broken": 0}, {"broken": 2})
    async with site.serving(RULED, model=model, CRITIC_MODEL="strict"):
        chat = site.chat()
        reply = await chat.say("Book a table", "For 12 people")
        assert (reply["awaiting"]["fields"], await chat.state()) == (["guests"], {})
        assert (await chat.logged("rule_broken"))[0]["error_message"] == "No parties of more than eight."
    assert [request.body["model"] for request in model.asked("check_rules")] == ["strict"] * 2


async def test_a_rule_can_keep_a_graph_from_starting(site, model):
    model.will_answer("check_rules", {"broken": 1})
    async with site.serving(RULED, model=model):
        assert (await site.chat().say("Book a table"))["intent"] is None


async def test_no_rule_keeps_someone_from_leaving(site, model):
    model.will_answer("check_rules", {"broken": 0}, {"broken": 1})
    async with site.serving(RULED, model=model):
        assert (await site.chat().say("Book a table", "cancel"))["endReason"] == "user_requested"


@pytest.mark.parametrize("fault", [Raw(401), {"broken": 3}])
async def test_without_a_verdict_the_message_passes_and_the_log_says_so(site, model, fault):
    model.will_answer("check_rules", fault)
    async with site.serving(RULED, model=model):
        chat = site.chat()
        assert (await chat.say("Book a table"))["intent"] == "Table"
        assert [entry["success"] for entry in await chat.logged("check_rules")] == [False]


async def test_rules_without_a_model_are_reported_at_start(site):
    line = RULED.count("\n") + 1
    with pytest.raises(SetupError, match=rf"graph0.yaml:{line}: .* critic's model.* OPENAI_API_KEY"):
        async with site.serving(RULED):
            pass


async def test_rules_that_would_be_cut_are_reported_at_start(site, model):
    with pytest.raises(SetupError, match="too long"):
        async with site.serving(RULED.replace("No wagers.", "No wagers at all. " * 100), model=model):
            pass
