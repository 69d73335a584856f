"""All the servers of a project, and which of them has a tool."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from handrail.dialogue.conversation import ToolCall
from handrail.tools.config import ServerConfig
from handrail.tools.link import CONNECT_SECONDS
from handrail.tools.results import ToolResult
from handrail.tools.server import InProcess, ToolServer

log = logging.getLogger(__name__)


class Toolbox:
    def __init__(self, configs: Mapping[str, ServerConfig | InProcess]) -> None:
        self.servers = {name: ToolServer(name, config) for name, config in configs.items()}
        self._has_looked = False

    async def discover(self, token: str | None = None, seconds: float = CONNECT_SECONDS) -> list[ToolResult]:
        """Lists every server's tools afresh, and gives the failures."""
        failures = await asyncio.gather(*(server.discover(token, seconds) for server in self.servers.values()))
        self._has_looked = True
        return [failure for failure in failures if failure]

    def offering(self, tool: str) -> list[tuple[ToolServer, str]]:
        prefix, _, name = tool.partition(".")
        if name and prefix in self.servers:
            return [(self.servers[prefix], name)]
        return [(server, tool) for server in self.servers.values() if tool in server.tools or len(self.servers) == 1]

    async def call(self, call: ToolCall, token: str, key: str | None) -> ToolResult:
        found, failures = self.offering(call.tool), []
        if len(self.servers) > 1 and not (found and self._has_looked):
            failures = await self.discover(token, call.timeout)
            found = self.offering(call.tool)
        if len(found) == 1:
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
async def open_toolbox(configs: Mapping[str, ServerConfig | InProcess]) -> AsyncIterator[Toolbox]:
    """Connects in the background: a tool server that is down does not keep Handrail from starting."""
    toolbox = Toolbox(configs)

    async def warm_up() -> None:
        for failure in await toolbox.discover():
            log.warning("Tools not listed yet, and will be at the first call: %s", failure.cause)

    warming = asyncio.create_task(warm_up())
    try:
        yield toolbox
    finally:
        warming.cancel()
        await asyncio.wait([warming])
        await toolbox.close()
