"""One MCP server: the connection to it, its tools, and telling a call that never ran from one that may have."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.server.mcpserver import MCPServer
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError

from handrail.dialogue.conversation import ToolCall
from handrail.tools.config import ServerConfig
from handrail.tools.link import Link
from handrail.tools.results import ToolResult, read_result
from handrail.tools.tool import BadArguments, Tool

IDEMPOTENCY_KEY = "handrail/idempotency-key"
TOKEN = "handrail/token"
LISTING_SECONDS = 60
_MOST_PAGES = 100
_NEVER_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)


@dataclass
class _Attempt:
    token: str | None
    sent: bool = False
    refused: bool = False


@dataclass(frozen=True)
class InProcess:
    server: MCPServer[Any]
    forward_token: bool = False


class ToolServer:
    def __init__(self, name: str, config: ServerConfig | InProcess) -> None:
        self.name, self._config = name, config
        self.tools: dict[str, Tool] = {}
        self.last_failure: ToolResult | None = None
        """Why the tools could not be listed, until they can."""
        self._listed_at = float("-inf")
        self._shared: Link | None = None
        self._links: set[Link] = set()
        self._has_sessions = False
        self._attempt: ContextVar[_Attempt] = ContextVar("attempt")
        self._http = self._http_client(config) if isinstance(config, ServerConfig) and config.url else None

    def _http_client(self, config: ServerConfig) -> httpx2.AsyncClient:
        return httpx2.AsyncClient(
            headers=config.headers,
            # Callers share this client, so a cookie would carry one's identity to another.
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            timeout=httpx2.Timeout(None, connect=5),
            # Shorter than servers keep a connection, so that no write goes down one that is being closed.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=32, keepalive_expiry=1.5),
            event_hooks={"request": [self._add_token], "response": [self._watch]},
        )

    async def _add_token(self, request: httpx2.Request) -> None:
        if (attempt := self._attempt.get(None)) and attempt.token:
            request.headers["Authorization"] = f"Bearer {attempt.token}"

    async def _watch(self, response: httpx2.Response) -> None:
        self._has_sessions |= "mcp-session-id" in response.headers
        if (
            response.status_code in (401, 403)
            and response.request.method == "POST"
            and (attempt := self._attempt.get(None))
        ):
            attempt.refused = True

    def _client(self) -> Client:
        config = self._config
        target: Any
        if isinstance(config, InProcess):
            target = config.server
        elif config.url:
            target = streamable_http_client(config.url, http_client=self._http, keep_open_on_network_error=True)
        else:
            target = StdioServerParameters(
                command=str(config.command), args=config.args, env=config.env, cwd=config.cwd
            )
        # The SDK checks a result after the tool has run, which would turn a finished write into a doubtful one.
        return Client(target, validate_tool_results=False, cache=None)

    def _open(self) -> Link:
        link = Link(self._client)
        self._links.add(link)
        link.task.add_done_callback(lambda _: self._links.discard(link))
        return link

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Client]:
        # A server with sessions may bind one to the user who opened it, so callers cannot share it.
        private = self._config.forward_token and self._http is not None and (self._has_sessions or not self._shared)
        if not private and not (self._shared and self._shared.is_usable):
            self._shared, self._listed_at = self._open(), float("-inf")
        link = self._open() if private or not self._shared else self._shared
        try:
            client = await link.client()
            if private and not self._has_sessions and not self._shared:
                self._shared, private = link, False
            yield client
        except (ConnectionClosedError, SessionNotFoundError) as error:
            self._listed_at = float("-inf")
            # Without a session, an HTTP client outlives a network error, and other calls are using it.
            if isinstance(error, SessionNotFoundError) or self._http is None:
                link.close()
            raise
        finally:
            if private:
                link.close()

    def _begin(self, token: str | None) -> _Attempt:
        self._attempt.set(attempt := _Attempt(token if self._config.forward_token else None))
        return attempt

    async def _list(self, client: Client) -> None:
        tools, cursor = dict[str, Tool](), None
        for _ in range(_MOST_PAGES):
            page = await client.list_tools(cursor=cursor)
            tools |= {listed.name: Tool(listed) for listed in page.tools}
            if not (cursor := page.next_cursor):
                break
        self.tools, self._listed_at, self.last_failure = tools, time.monotonic(), None

    @property
    def is_listing_fresh(self) -> bool:
        return time.monotonic() - self._listed_at < LISTING_SECONDS

    async def discover(self, token: str | None, seconds: float) -> ToolResult | None:
        """List the tools afresh, or say why not."""
        for _ in range(2):
            attempt = self._begin(token)
            try:
                async with asyncio.timeout(seconds), self._connected() as client:
                    await self._list(client)
                return None
            except Exception as error:
                self.last_failure = self._failure(attempt, error)
                if not isinstance(error, ConnectionClosedError | SessionNotFoundError):
                    break
        return self.last_failure

    async def call(self, name: str, call: ToolCall, token: str | None, key: str | None) -> ToolResult:
        for _ in range(2):
            attempt = self._begin(token)
            try:
                async with asyncio.timeout(call.timeout), self._connected() as client:
                    return await self._send(client, attempt, name, call, key)
            except BadArguments as error:
                return ToolResult("not_sent", cause=f"The arguments do not fit the tool's schema: {error}")
            except Exception as error:
                result = self._failure(attempt, error)
                # A restarted server goes unnoticed wherever a second try is safe.
                is_safe = result.status == "not_sent" or call.effect == "read"
                if not (is_safe and isinstance(error, ConnectionClosedError | SessionNotFoundError)):
                    break
        return result

    async def _send(self, client: Client, attempt: _Attempt, name: str, call: ToolCall, key: str | None) -> ToolResult:
        # A pipe to a dead process fails like one that died in mid-call, so look before a write.
        is_piped = isinstance(self._config, ServerConfig) and self._http is None
        if not self.is_listing_fresh or name not in self.tools or (is_piped and call.effect != "read"):
            await self._list(client)
        if not (tool := self.tools.get(name)):
            return ToolResult("not_sent", cause=f"The server `{self.name}` has no such tool")
        arguments = tool.checked(call.arguments)
        meta: Any = {IDEMPOTENCY_KEY: key} if key else {}
        if attempt.token and self._http is None:
            meta[TOKEN] = attempt.token
        attempt.sent = True
        return read_result(await client.call_tool(name, arguments, meta=meta or None), tool.output_schema)

    def _failure(self, attempt: _Attempt, error: BaseException) -> ToolResult:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if attempt.refused:
            status: Any = "refused" if attempt.token else "not_sent"
            return ToolResult(status, cause=f"The server `{self.name}` refused the token")
        never_ran = isinstance(error, SessionNotFoundError) or isinstance(error.__cause__, _NEVER_CONNECTED)
        cause = f"{type((never_ran and error.__cause__) or error).__name__} from the server `{self.name}`"
        return ToolResult("unknown" if attempt.sent and not never_ran else "not_sent", cause=cause)

    async def close(self) -> None:
        links = list(self._links)
        for link in links:
            link.close()
        await asyncio.gather(*(link.task for link in links), return_exceptions=True)
        if self._http:
            await self._http.aclose()
