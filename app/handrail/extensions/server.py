"""Calling an author's functions, with the outcomes that a call to any other tool server has."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from handrail.agents.authenticator import Caller
from handrail.dialogue.conversation import ToolCall
from handrail.errors import BadToken, Refusal
from handrail.extensions.faults import report_fault
from handrail.extensions.functions import Declined, FunctionTool
from handrail.tools.results import ToolResult, failure, success
from handrail.tools.tool import BadArguments

_MOST_THREADS = 40


class _Carried(Exception):
    """Takes its cause out of a thread. A future would hang on a StopIteration, and lose a TimeoutError's traceback."""


class FunctionServer:
    name = "python"
    takes_tokens = True
    last_failure: ToolResult | None = None

    def __init__(self, tools: Mapping[str, FunctionTool], identify: Callable[[str | None], Awaitable[Caller]]) -> None:
        self.tools, self._identify = tools, identify
        # Not the loop's own pool, where slow tools would hold up the checking of tokens.
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "handrail-tool")

    async def discover(self, token: str | None, seconds: float) -> None:
        """Its tools are known from the start."""

    async def call(self, name: str, call: ToolCall, token: str | None, key: str | None) -> ToolResult:
        if not (tool := self.tools.get(name)):
            return ToolResult("not_sent", cause="No server in mcp.json has this tool, and no function is marked as it")
        try:
            arguments = tool.typed(call.arguments) | dict.fromkeys(tool.key_names, key or "")
            if tool.caller_names:
                arguments |= dict.fromkeys(tool.caller_names, await self._identify(token))
        except BadArguments as error:
            return ToolResult("not_sent", cause=f"The arguments do not fit the tool's schema: {error}")
        except Refusal as error:
            return ToolResult("refused" if isinstance(error, BadToken) else "not_sent", cause=str(error))
        except Exception as error:
            return ToolResult("not_sent", cause=report_fault(f"A validator of the tool {name}", error))
        try:
            async with asyncio.timeout(call.timeout) as deadline:
                return success(to_jsonable_python(await self._run(partial(tool.function, **arguments))))
        except Declined as declined:
            return failure(str(declined))
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            if isinstance(error, asyncio.CancelledError) and (task := asyncio.current_task()) and task.cancelling():
                raise
            # Nothing says how far the function got, so a write may have happened.
            if deadline.expired():
                return ToolResult("unknown", cause=f"The function did not return in {call.timeout:g} seconds")
            raised = (isinstance(error, _Carried) and error.__cause__) or error
            return ToolResult("unknown", cause=report_fault(f"The tool {name}", raised))

    async def _run(self, function: Callable[[], Any]) -> Any:
        if inspect.iscoroutinefunction(function):
            return await function()
        result = await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, _called, function)
        # A plain wrapper around an async function has done nothing yet.
        return await result if inspect.isawaitable(result) else result

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _called(function: Callable[[], Any]) -> Any:
    try:
        return function()
    except (StopIteration, TimeoutError) as error:
        raise _Carried from error
