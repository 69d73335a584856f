import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress

import pytest
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.streamable_http import EventStore
from mcp.shared.exceptions import MCPError
from mcp.shared.message import ServerMessageMetadata
from mcp.types import EmptyResult, PingRequest

from handrail.dialogue.conversation import ToolCall
from handrail.tools.config import ServerConfig
from handrail.tools.toolbox import Toolbox
from tests.support import tool_servers
from tests.support.tool_servers import ERAS, Gate, hosting

pytestmark = pytest.mark.anyio


def echo(text: str, times: int = 1) -> list[str]:
    return [text] * times


def decline() -> None:
    raise ToolError("No such customer")


def gated(gate):
    async def slow() -> str:
        await gate.hold()
        return "done"

    return slow


@asynccontextmanager
async def client_of(**config):
    toolbox = Toolbox({"office": ServerConfig(**config)})

    async def call(tool, token="zoe", *, effect="write", seconds=20, **arguments):
        return await toolbox.call(
            ToolCall(tool, arguments, effect, seconds), token, None if effect == "read" else "key"
        )

    try:
        yield call
    finally:
        await toolbox.close()


@pytest.fixture(params=ERAS)
async def host(request):
    async with hosting(request.param, echo, decline) as running:
        yield running


@pytest.fixture
async def call(host):
    async with client_of(url=host.url, forwardToken=True) as calling:
        yield calling


async def test_a_call_carries_its_key_and_only_is_error_means_that_it_failed(host, call):
    assert (await call("echo", text="hi", times=2)).value == ["hi", "hi"]
    (sent,) = host.requests("tools/call")
    assert sent.body["params"]["_meta"]["handrail/idempotency-key"] == "key"
    assert (sent.headers["mcp-protocol-version"] == "2025-06-18") == (host.era != "current")
    assert (await call("decline")).status == "failed"
    host.turns_away = lambda seen: seen.method == "tools/call" and 502
    assert (await call("echo", text="hi")).status == "unknown"
    assert len(host.requests("tools/call")) == 3


async def test_each_call_carries_its_own_callers_token_and_no_cookie(host, call):
    host.turns_away = lambda seen: not seen.token and 401
    callers = [f"caller-{number}" for number in range(4)]
    for _ in range(2):
        results = await asyncio.gather(*(call("echo", caller, text=caller) for caller in callers))
        assert [result.value for result in results] == [[caller] for caller in callers]
    assert all(seen.token == seen.body["params"]["arguments"]["text"] for seen in host.requests("tools/call"))
    assert not any("cookie" in seen.headers for seen in host.seen)
    sessions = {(seen.headers["mcp-session-id"], seen.token) for seen in host.seen if "mcp-session-id" in seen.headers}
    assert len(sessions) == len(dict(sessions))


async def test_a_server_without_forward_token_sees_no_token_even_in_the_background():
    async def chatty(context: Context) -> None:
        await context.request_context.session.send_ping()

    async with hosting("2025-06-18 with sessions", echo, chatty) as host:
        async with client_of(url=host.url, headers={"X-Api-Key": "shop"}) as call:
            assert (await call("chatty")).status == "succeeded"
        assert {seen.method for seen in host.seen} >= {"GET", "DELETE", None}
        assert all(seen.headers["x-api-key"] == "shop" and "zoe" not in str(seen) for seen in host.seen)


async def test_a_servers_own_request_is_not_answered_with_an_earlier_callers_token():
    async def chatty(context: Context) -> None:
        to_caller = ServerMessageMetadata(related_request_id=context.request_context.request_id)
        with suppress(MCPError, TimeoutError):
            async with asyncio.timeout(1):
                await context.request_context.session.send_request(PingRequest(), EmptyResult, metadata=to_caller)

    async with hosting("2025-06-18 with sessions", echo, chatty) as host:
        async with client_of(url=host.url, forwardToken=True) as call:
            await call("echo", "zoe", text="hi")
            await call("chatty", "max")
        assert [seen.token for seen in host.requests(None)] == ["max"]


async def test_arguments_that_do_not_fit_the_schema_are_never_sent_or_quoted(host, call):
    for arguments, cause in [({"text": "x", "times": "Zelda"}, "`times` fails `type"), ({}, "'text' is a required")]:
        result = await call("echo", **arguments)
        assert (result.status, cause in result.cause, "Zelda" in result.cause) == ("not_sent", True, False)
    assert (await call("missing")).status == "not_sent"
    assert not host.requests("tools/call")
    assert (await call("echo", text="unset is left out", times=None)).status == "succeeded"


async def test_a_refused_token_is_told_apart_and_troubles_no_other_caller(host, call):
    host.turns_away = lambda seen: seen.token == "expired" and 401
    statuses = [(await call("echo", token, text="hi")).status for token in ("expired", "zoe", "expired", "zoe")]
    assert statuses == ["refused", "succeeded", "refused", "succeeded"]


async def test_a_write_that_times_out_is_unknown_and_is_not_sent_again(host, call):
    host.mcp.add_tool(gated(Gate()))
    assert (await call("slow", seconds=1)).status == "unknown"
    assert len(host.requests("tools/call")) == 1


async def test_a_write_cut_short_is_unknown_and_one_to_a_dead_server_was_not_sent(host, call):
    host.mcp.add_tool(gated(gate := Gate()))
    writing = asyncio.create_task(call("slow"))
    await gate.reached.wait()
    await host.stop()
    assert (await writing).status == "unknown"
    assert (await call("echo", text="hi")).status == "not_sent"
    await host.start()
    assert (await call("echo", text="hi")).status == "succeeded"


async def test_a_handshake_that_was_partly_turned_away_does_not_make_a_lost_write_look_refused():
    gate = Gate()
    async with hosting("2025-06-18", gated(gate)) as host, client_of(url=host.url, forwardToken=True) as call:
        host.turns_away = lambda seen: seen.method == "server/discover" and 403
        writing = asyncio.create_task(call("slow"))
        await gate.reached.wait()
        await host.stop()
        assert (await writing).status == "unknown"


class NumberedEvents(EventStore):
    """Makes a stream resumable, so that the client tries to reconnect to it."""

    async def store_event(self, stream_id, message):
        return f"{stream_id}-{id(message)}"

    async def replay_events_after(self, last_event_id, send_callback):
        return None


async def test_a_write_whose_stream_cannot_be_resumed_is_unknown():
    gate = Gate()

    async def slow(context: Context) -> None:
        await context.request_context.session.send_progress_notification(
            "begun", 1, related_request_id=context.request_context.request_id
        )
        await gate.hold()

    era = "2025-06-18 with sessions"
    async with hosting(era, slow, echo, event_store=NumberedEvents()) as host, client_of(url=host.url) as call:
        writing = asyncio.create_task(call("slow"))
        await gate.reached.wait()
        await call("echo", text="gives the first event time to arrive")
        await host.stop()
        assert (await writing).status == "unknown"


async def test_a_restart_with_a_changed_schema_goes_unnoticed(host):
    async with client_of(url=host.url) as call:
        await call("echo", text="hi")
        host.mcp.remove_tool("echo")
        host.mcp.add_tool(lambda words: words, name="echo")
        await host.restart()
        assert (await call("echo", words="hi")).value == "hi"


async def test_a_server_that_comes_back_with_an_older_protocol_is_met_afresh():
    async with hosting("current", echo) as host, client_of(url=host.url, forwardToken=True) as call:
        await call("echo", text="hi")
        host.era = "2025-06-18 with sessions"
        await host.restart()
        for token in ("max", "zoe"):
            assert (await call("echo", token, effect="read", text="hi")).value == ["hi"]


async def test_one_callers_error_does_not_cut_anothers_write_short(host):
    host.mcp.add_tool(gated(gate := Gate()))
    async with client_of(url=host.url) as call:
        writing = asyncio.create_task(call("slow"))
        await gate.reached.wait()
        host.turns_away = lambda seen: seen.method == "tools/call" and 404
        assert (await call("echo", text="hi")).status != "succeeded"
        gate.opened.set()
        assert (await writing).value == "done"


async def test_a_piped_server_gets_only_its_own_settings_and_is_restarted_when_it_dies(monkeypatch):
    monkeypatch.setenv("HANDRAIL_JWT_SECRET", "not for tools")
    async with client_of(command=sys.executable, args=[tool_servers.__file__], env={"SHOP": "1"}) as call:
        first = (await call("describe_process")).value
        assert first["environment"]["SHOP"] == "1"
        assert "HANDRAIL_JWT_SECRET" not in first["environment"]
        assert "handrail/token" not in first["meta"]
        os.kill(first["pid"], signal.SIGKILL)
        assert (await call("describe_process")).value["pid"] != first["pid"]
        assert (await call("crash")).status == "unknown"


async def test_a_piped_server_that_is_to_have_tokens_finds_each_in_its_call():
    async with client_of(command=sys.executable, args=[tool_servers.__file__], forwardToken=True) as call:
        results = await asyncio.gather(call("describe_process", "zoe"), call("describe_process", "max"))
    assert [result.value["meta"]["handrail/token"] for result in results] == ["zoe", "max"]


async def test_a_command_that_does_not_exist_sends_nothing(tmp_path):
    async with client_of(command=str(tmp_path / "missing")) as call:
        result = await call("echo")
    assert (result.status, result.cause) == ("not_sent", "FileNotFoundError from the server `office`")
