"""The tools that a project's servers list. Nothing here can call one."""

from handrail.graphs.document import suggest
from handrail.tools.tool import Tool
from handrail.tools.toolbox import Server, Servers, Toolbox


class Listing:
    def __init__(self, servers: Servers) -> None:
        self._toolbox = Toolbox(servers)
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
        return bool((tool := self.tool(call)) and tool.is_destructive)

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
