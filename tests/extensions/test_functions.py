import asyncio
import threading
from dataclasses import dataclass
from datetime import date

import pytest

from handrail import Caller, Declined, IdempotencyKey, SetupError
from handrail.agents.authenticator import Authenticator
from handrail.assembly import tool_servers_of
from handrail.dialogue.conversation import ToolCall
from handrail.extensions.loading import Extensions
from handrail.settings import Settings
from handrail.tools.toolbox import open_toolbox

pytestmark = pytest.mark.anyio


@pytest.fixture
def call(tmp_path, sqlite_environment):
    settings = Settings(sqlite_environment, tmp_path)

    async def call(function, seconds=60, token_seconds=600, **arguments):
        token = Authenticator(settings).issue("ada", token_seconds, tenant="acme")
        async with open_toolbox(tool_servers_of(settings, added=Extensions.of([function], {}))) as toolbox:
            return await toolbox.call(ToolCall(function.__name__, arguments, "write", seconds), token, "key-1")

    return call


@dataclass
class Booking:
    day: date
    by: str


def book(day: date, who: Caller, key: IdempotencyKey, seats: int = 1) -> Booking:
    return Booking(day.replace(day=day.day + seats), f"{who.sub}@{who.tenant} {key}")


async def test_arguments_are_typed_and_the_result_is_json(call):
    result = await call(book, day="2027-01-12", seats=None)
    assert (result.status, result.value) == ("succeeded", {"day": "2027-01-13", "by": "ada@acme key-1"})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({}, "day"), ({"day": "Zelda"}, "`day` fails"), ({"day": "2027-01-12", "who": "Zelda"}, "who")],
)
async def test_a_call_that_does_not_fit_is_not_made(call, arguments, cause):
    result = await call(book, **arguments)
    assert result.status == "not_sent" and cause in result.cause and "Zelda" not in result.cause


async def test_an_expired_token_is_refused(call):
    assert (await call(book, token_seconds=-60, day="2027-01-12")).status == "refused"


async def test_declining_is_a_failure(call):
    async def charge():
        raise Declined("card declined")

    result = await call(charge)
    assert (result.status, result.value) == ("failed", "card declined")


@pytest.mark.parametrize("kind", [ValueError, TimeoutError, SystemExit, StopIteration, asyncio.CancelledError])
async def test_any_other_exception_is_unknown_and_its_message_is_not_logged(call, caplog, kind):
    def charge(name: str):
        raise kind(name)

    result = await call(charge, name="Zelda")
    assert result.status == "unknown"
    assert "test_functions.py" in caplog.text and "Zelda" not in caplog.text + result.cause


async def test_a_result_that_is_not_json_is_unknown(call):
    def charge():
        return object()

    assert (await call(charge)).status == "unknown"


async def test_a_blocking_function_leaves_the_loop_free_and_can_time_out(call):
    released = threading.Event()

    def charge():
        released.wait(60)

    result = await call(charge, seconds=0.01)
    released.set()
    assert result.status == "unknown" and "did not return" in result.cause


@pytest.mark.parametrize(("functions", "cause"), [([lambda: 1], "named function"), ([book, book], "Two tools")])
def test_what_cannot_be_a_tool_is_refused(functions, cause):
    with pytest.raises(SetupError, match=cause):
        Extensions.of(functions, {})
