import pytest

from handrail.errors import SetupError
from tests.support.fake_openai import Raw
from tests.support.model_chat import TABLE

pytestmark = pytest.mark.anyio

RULE = "    validate: {rule: '{{ day }} is no holiday.', otherwise: We are closed then.}"
JUDGED = TABLE.replace("    validate: {check: day >= today, otherwise: That day has passed.}", RULE)
REQUEST = "Book a table for 4 people on Friday"


async def test_a_rule_that_fails_clears_the_value_and_one_that_holds_lets_it_pass(site, model):
    model.will_answer("judge_rule", {"holds": False}, {"holds": True})
    async with site.serving(JUDGED, model=model, EVALUATOR_MODEL="judge"):
        chat = site.chat()
        assert "We are closed then." in (await chat.say(REQUEST))["response"]
        assert await chat.state() == {"guests": 4}
        assert (await chat.say("Saturday", "yes"))["completed"]
        assert "January" not in str(await chat.logged("judge_rule"))
    first, _ = model.asked("judge_rule")
    assert (first.body["model"], "Friday, January 8 is no holiday." in first.text) == ("judge", True)


async def test_without_a_verdict_the_step_waits_and_can_be_tried_again(site, model):
    model.will_answer("judge_rule", Raw(401), {"holds": True})
    async with site.serving(JUDGED, model=model):
        chat = site.chat()
        assert "try again" in (await chat.say(REQUEST))["response"]
        assert "A table for 4" in (await chat.say("yes"))["response"]
    assert not site.reservations


async def test_a_rule_without_a_model_is_reported_at_start(site):
    line = JUDGED.split("\n").index(RULE) + 1
    with pytest.raises(SetupError, match=rf"graph0.yaml:{line}: .* evaluator's model"):
        async with site.serving(JUDGED):
            pass


async def test_checks_and_saved_values_are_accounted_for(site):
    async with site.serving(TABLE):
        chat = site.chat()
        await chat.say("Book a table for 4 people on January 2, 2027", "Friday", "yes")
        checks = [(entry["success"], entry["error_message"]) for entry in await chat.logged("validate_field")]
        assert checks == [(False, "That day has passed."), (True, None)]
        assert (await chat.state())["code"] == "R-1"


async def test_a_result_that_cannot_be_saved_leaves_the_write_in_doubt(site):
    async with site.serving(TABLE.replace("result.code", "result.code / 2")):
        reply = await site.chat().say(REQUEST, "yes")
    assert (reply["awaiting"]["kind"], len(site.reservations)) == ("human", 1)
