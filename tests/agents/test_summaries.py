import threading

import pytest

from tests.support.fake_openai import COMPLETION_TOKENS, PROMPT_TOKENS, Raw
from tests.support.model_chat import TABLE

pytestmark = pytest.mark.anyio

REQUEST = "Book a table for 4 people on Friday"


async def status_after_a_restart(site, chat):
    """Stopping waits for the summaries in hand."""
    async with site.serving(TABLE):
        return await chat.status()


async def test_a_summary_replaces_the_history_before_it(site_on_each_database, model):
    site = site_on_each_database
    model.will_answer("summarise", {"summary": "They could not hear."}, {"summary": "They\0 booked."})
    async with site.serving(TABLE, model=model):
        chat = site.chat()
        await chat.say(REQUEST, *["repeat that"] * 9)
    async with site.serving(TABLE, model=model):
        await chat.say("yes")
    status, (first, last) = await status_after_a_restart(site, chat), model.asked("summarise")
    assert REQUEST in first.text
    assert ["They could not hear." in last.text, "repeat that" in last.text, "R-1" in last.text] == [True, False, False]
    assert status["session"]["conversation_summary"].endswith("completed. They booked.")
    assert status["session"]["total_model_tokens"] == 2 * (PROMPT_TOKENS + COMPLETION_TOKENS)
    assert sorted(entry["turn"] for entry in status["logs"] if entry["agent_action"] == "summarise") == [10, 11]
    assert "They" not in str(status["logs"])


async def test_a_slow_summary_holds_up_no_reply_and_does_not_replace_a_later_one(site, model):
    released = threading.Event()
    model.usual["summarise"] = lambda: released.wait(60) and {"summary": "An account."}
    async with site.serving(TABLE, model=model, OPENAI_TIMEOUT_MS="60000"):
        chat = site.chat()
        assert (await chat.say(REQUEST, *["repeat that"] * 9, "yes"))["completed"]
        assert (await chat.status())["session"]["conversation_summary"].endswith("completed.")
        released.set()
    status = await status_after_a_restart(site, chat)
    assert status["session"]["conversation_summary"].endswith("completed. An account.")


async def test_when_the_model_fails_the_summary_from_state_stands(site, model):
    model.will_answer("summarise", Raw(401))
    async with site.serving(TABLE, model=model):
        chat = site.chat()
        await chat.say(REQUEST, "yes")
    summary = (await status_after_a_restart(site, chat))["session"]["conversation_summary"]
    assert "number of guests: 4" in summary
    assert summary.endswith("Ended after 2 messages: completed.")
