"""All the servers of a project, and which of them has a tool."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Protocol

from handrail.dialogue.conversation import ToolCall
from handrail.tools.config import ServerConfig
from handrail.tools.link import CONNECT_SECONDS
from handrail.tools.results import ToolResult
from handrail.tools.server import InProcess, ToolServer
from handrail.tools.tool import Tool

log = logging.getLogger(__name__)

LISTING_SECONDS = 60


class Server(Protocol):
    name: str
    takes_tokens: bool
    last_failure: ToolResult | None

    @property
    def tools(self) -> Mapping[str, Tool]: ...

    async def discover(self, token: str | None, seconds: float) -> ToolResult | None: ...

    async def call(self, name: str, call: ToolCall, token: str | None, key: str | None) -> ToolResult: ...

    async def close(self) -> None: ...


Servers = Mapping[str, ServerConfig | InProcess | Server]


class Toolbox:
    def __init__(self, configs: Servers, listing_seconds: float = LISTING_SECONDS) -> None:
        self.servers: dict[str, Server] = {
            name: ToolServer(name, each, listing_seconds) if isinstance(each, ServerConfig | InProcess) else each
            for name, each in configs.items()
        }
        self._is_all_listed = False

    async def discover(self, token: str | None = None, seconds: float = CONNECT_SECONDS) -> list[ToolResult]:
        """Lists every server's tools afresh, and gives the failures."""
        failures = await asyncio.gather(*(server.discover(token, seconds) for server in self.servers.values()))
        self._is_all_listed |= token is not None or not any(
            server.takes_tokens and server.last_failure for server in self.servers.values()
        )
        return [failure for failure in failures if failure]

    def offering(self, tool: str) -> list[tuple[Server, str]]:
        prefix, _, name = tool.partition(".")
        if name and prefix in self.servers and tool not in self.servers[prefix].tools:
            return [(self.servers[prefix], name)]
        return [(server, tool) for server in self.servers.values() if tool in server.tools or len(self.servers) == 1]

    async def call(self, call: ToolCall, token: str, key: str | None) -> ToolResult:
        found = self.offering(call.tool)
        is_named = len(found) == 1 and (len(self.servers) == 1 or found[0][1] != call.tool)
        if len(found) == 1 and (is_named or self._is_all_listed):
            server, name = found[0]
            result = await server.call(name, call, token, key)
            if result.status != "not_sent" or self.offering(call.tool) == found:
                return result
        # The tool is new, has moved, or may be on a server that lists only for a caller.
        failures = await self.discover(token, call.timeout)
        if len(found := self.offering(call.tool)) == 1:
            server, name = found[0]
            return await server.call(name, call, token, key)
        if found:
            names = " or ".join(f"`{server.name}.{name}`" for server, name in found)
            return ToolResult("not_sent", cause=f"Several servers have this tool. Call it as {names}")
        failures.sort(key=lambda failure: failure.status != "refused")
        return failures[0] if failures else ToolResult("not_sent", cause="No server in mcp.json has this tool")

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self.servers.values()))


@asynccontextmanager
async def open_toolbox(configs: Servers, listing_seconds: float = LISTING_SECONDS) -> AsyncIterator[Toolbox]:
    """Connects in the background: a tool server that is down does not keep Handrail from starting."""
    toolbox = Toolbox(configs, listing_seconds)

    async def keep_listing() -> None:
        for failure in await toolbox.discover():
            log.warning("Tools not listed yet, and will be at the first call: %s", failure.cause)
        # The others may list differently for each caller, so their lists are renewed during calls.
        anonymous = [server for server in toolbox.servers.values() if not server.takes_tokens]
        while anonymous:
            await asyncio.sleep(listing_seconds)
            await asyncio.gather(*(server.discover(None, CONNECT_SECONDS) for server in anonymous))

    listing = asyncio.create_task(keep_listing())
    try:
        yield toolbox
    finally:
        listing.cancel()
        await asyncio.wait([listing])
        await toolbox.close()
