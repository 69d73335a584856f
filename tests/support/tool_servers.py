"""Real MCP servers for tests: on loopback in the test's own event loop, or on stdio when run as a script."""

import asyncio
import json
import os
import socket
from contextlib import asynccontextmanager, nullcontext
from typing import NamedTuple

import uvicorn
from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
from mcp.server.auth.provider import AccessToken
from mcp.server.mcpserver import Context, MCPServer
from starlette.requests import Request
from starlette.responses import Response

ERAS = ["current", "2025-06-18", "2025-06-18 with sessions"]


class Seen(NamedTuple):
    method: str | None
    """The JSON-RPC method, or the HTTP method of a request without a body. None for an answer to the server."""
    token: str | None
    headers: dict
    body: dict


class _Uvicorn(uvicorn.Server):
    def capture_signals(self):
        return nullcontext()


class Loopback:
    """Serves an ASGI application, and can drop dead and come back on the same port."""

    def __init__(self):
        self.port, self._server = 0, None

    async def serve(self, app):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self._server = _Uvicorn(uvicorn.Config(app, log_config=None, interface="asgi3", ws="none"))
        self._serving = asyncio.create_task(self._server.serve([listener]))
        while not self._server.started and not self._serving.done():  # noqa: ASYNC110
            await asyncio.sleep(0.002)

    async def stop(self):
        if server := self._server:
            self._server, server.should_exit = None, True
            for listening in server.servers:
                listening.close()
            for connection in list(server.server_state.connections):
                connection.transport.abort()
            for task in server.server_state.tasks:
                task.cancel()
            await self._serving


class ToolHost(Loopback):
    """An MCP server behind a gateway that notes every request, sets cookies, and binds sessions to their tokens."""

    def __init__(self, era="current", **options):
        super().__init__()
        self.era, self.mcp, self.seen, self._options = era, MCPServer("tools", log_level=None), [], options
        self.turns_away = lambda seen: None
        """Gives the HTTP status with which the gateway answers a request by itself."""

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/mcp"

    def requests(self, method):
        return [seen for seen in self.seen if seen.method == method]

    async def start(self):
        self._app = self.mcp.streamable_http_app(stateless_http="sessions" not in self.era, **self._options)
        await self.serve(self._gateway)

    async def restart(self):
        await self.stop()
        await self.start()

    async def _gateway(self, scope, receive, send):
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        body = json.loads(await request.body() or "{}")
        token = request.headers.get("authorization", "").removeprefix("Bearer ") or None
        self.seen.append(
            seen := Seen(body.get("method") if body else request.method, token, dict(request.headers), body)
        )
        is_too_new = self.era != "current" and request.headers.get("mcp-protocol-version", "") > "2025-06-18"
        if status := self.turns_away(seen) or (is_too_new and 400):
            return await Response(status_code=status)(scope, receive, send)
        if seen.method == "initialize":
            body["params"]["protocolVersion"] = "2025-06-18"
        if token:
            scope["user"] = AuthenticatedUser(AccessToken(token=token, client_id=token, scopes=[]))
        unread = [{"type": "http.request", "body": json.dumps(body).encode() if body else b""}]

        async def replay():
            return unread.pop() if unread else await receive()

        async def with_cookie(message):
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"set-cookie", f"user={token}".encode())]
            await send(message)

        return await self._app(scope, replay, with_cookie)


@asynccontextmanager
async def hosting(era="current", *tools, **options):
    host = ToolHost(era, **options)
    for tool in tools:
        host.mcp.add_tool(tool)
    await host.start()
    try:
        yield host
    finally:
        await host.stop()


class Gate:
    """Holds a tool in mid-call for as long as a test likes."""

    def __init__(self):
        self.reached, self.opened = asyncio.Event(), asyncio.Event()

    async def hold(self):
        self.reached.set()
        await self.opened.wait()


def describe_process(context: Context) -> dict:
    return {"pid": os.getpid(), "environment": dict(os.environ), "meta": dict(context.request_context.meta or {})}


def crash() -> None:
    os._exit(1)


if __name__ == "__main__":
    piped = MCPServer("piped", log_level=None)
    piped.add_tool(describe_process)
    piped.add_tool(crash)
    piped.run()
