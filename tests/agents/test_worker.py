import pytest

from tests.support.model_chat import TABLE

pytestmark = pytest.mark.anyio

REQUEST = "Book a table for 4 people on Friday"


async def test_a_call_is_logged_by_its_variables_and_its_results_shape(site):
    async with site.serving(TABLE):
        chat = site.chat()
        await chat.say(REQUEST, "yes")
        [call] = await chat.logged("mcp_call")
    assert site.reservations == [(4, "2027-01-08")]
    assert (call["mcp_tool_args"], call["mcp_tool_result"]) == (
        {"guests": "[guests]", "day": "[day]"},
        {"code": "string"},
    )


async def test_a_question_is_logged_without_its_values(site):
    async with site.serving(TABLE):
        chat = site.chat()
        await chat.say(REQUEST)
        [asked] = await chat.logged("confirm")
    assert asked["natural_response"] == "A table for {{ guests }} on {{ day }}?"


async def test_a_tools_error_is_logged_as_a_failure_and_not_shown(site):
    async with site.serving(TABLE.replace("guests: guests,", "guests: day,")):
        chat = site.chat()
        reply = await chat.say(REQUEST, "yes")
        [call] = await chat.logged("mcp_call")
    assert (call["success"], call["mcp_tool_result"], reply["completed"]) == (False, None, False)
    assert "integer" not in reply["response"]
    assert "2027-01-08" not in call["error_message"]
