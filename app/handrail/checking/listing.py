"""The tools that a project's servers list. Nothing here can call one."""

from typing import Any, cast

from mcp import Client, types

from handrail.graphs.document import suggest
from handrail.tools.config import ServerConfig
from handrail.tools.server import InProcess, ToolServer
from handrail.tools.tool import Tool
from handrail.tools.toolbox import LISTING_SECONDS, Server, Servers, Toolbox


class _Annotated(ToolServer):
    """Also keeps the tools' annotations, which serving has no use for."""

    destructive: frozenset[str] = frozenset()

    async def _list(self, client: Client) -> None:
        self._asked = client
        await super()._list(cast(Client, self))

    async def list_tools(self, **options: Any) -> types.ListToolsResult:
        page = await self._asked.list_tools(**options)
        hints = {tool.name: tool.annotations for tool in page.tools if tool.annotations}
        self.destructive |= {name for name, hint in hints.items() if hint.destructive_hint and not hint.read_only_hint}
        return page


class Listing:
    def __init__(self, servers: Servers) -> None:
        self._toolbox = Toolbox(
            {
                name: _Annotated(name, each, LISTING_SECONDS) if isinstance(each, ServerConfig | InProcess) else each
                for name, each in servers.items()
            }
        )
        self._listed = {name for name, server in self._toolbox.servers.items() if server.tools}

    async def fetch(self, token: str | None) -> dict[str, str]:
        """Asks every server for its tools, and gives the cause for each that did not answer."""
        try:
            await self._toolbox.discover(token)
        finally:
            await self._toolbox.close()
        servers = self._toolbox.servers
        failures = {name: str(each.last_failure.cause) for name, each in servers.items() if each.last_failure}
        self._listed = servers.keys() - failures
        return failures

    def server(self, call: str) -> Server | None:
        found = self._toolbox.offering(call)
        return found[0][0] if len(found) == 1 else None

    def tool(self, call: str) -> Tool | None:
        found = self._toolbox.offering(call)
        return found[0][0].tools.get(found[0][1]) if len(found) == 1 else None

    def is_destructive(self, call: str) -> bool:
        server, tool = self.server(call), self.tool(call)
        return isinstance(server, _Annotated) and tool is not None and tool.name in server.destructive

    def fault(self, call: str) -> str | None:
        """Why this name leads to no one tool. A server that was not heard may have any."""
        servers, found = self._toolbox.servers, self._toolbox.offering(call)
        if not servers:
            return f"`{call}` is a tool, and this project has no tool server. Name one in mcp.json."
        if len(found) > 1:
            names = " or ".join(f"`{server.name}.{name}`" for server, name in found)
            return f"Several servers have `{call}`. Call it as {names}."
        asked = [server for server, _ in found] or list(servers.values())
        if self.tool(call) or not self._listed.issuperset(server.name for server in asked):
            return None
        names_known = [f"{server.name}.{name}" if "." in call else name for server in asked for name in server.tools]
        advice = suggest(call, names_known) if names_known else "None is listed at all."
        return f"No server has the tool `{call}`. {advice}"
