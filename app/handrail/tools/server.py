"""One MCP server: the connection to it, its tools, and telling a call that never ran from one that may have."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.server.mcpserver import MCPServer
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

from handrail.dialogue.conversation import ToolCall
from handrail.tools.config import ServerConfig
from handrail.tools.link import Link
from handrail.tools.results import ToolResult, read_result
from handrail.tools.tool import BadArguments, Tool

IDEMPOTENCY_KEY = "handrail/idempotency-key"
TOKEN = "handrail/token"
_MOST_PAGES = 100
_NEVER_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)


@dataclass
class _Attempt:
    token: str | None
    sent: bool = False
    accepted: bool = False
    """The server began to answer the call, so whatever fails next, the tool may have run."""
    refused: bool = False
    has_session: bool = False


@dataclass(frozen=True)
class InProcess:
    server: MCPServer[Any]
    forward_token: bool = False


class ToolServer:
    def __init__(self, name: str, config: ServerConfig | InProcess, listing_seconds: float) -> None:
        self.name, self._config = name, config
        self.tools: dict[str, Tool] = {}
        self.last_failure: ToolResult | None = None
        """Why the tools could not be listed, until they can."""
        self.takes_tokens = config.forward_token
        self._listing_seconds = listing_seconds
        self._listed_at = float("-inf")
        self._shared: Link | None = None
        self._links: set[Link] = set()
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
        if (attempt := self._attempt.get(None)) and response.request.method == "POST":
            attempt.has_session |= "mcp-session-id" in response.headers
            attempt.accepted |= attempt.sent and response.is_success
            attempt.refused = response.status_code in (401, 403) and not attempt.accepted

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

    def _open(self, opening: _Attempt) -> Link:
        context = copy_context()
        context.run(self._attempt.set, opening)
        link = Link(self._client, context)
        self._links.add(link)
        link.task.add_done_callback(lambda _: self._links.discard(link))
        return link

    @asynccontextmanager
    async def _connected(self, attempt: _Attempt) -> AsyncIterator[Client]:
        # A link's own requests, from its handshake to its goodbye, are made as `opening`.
        link, opening = self._shared, _Attempt(attempt.token)
        if not (link and link.is_usable):
            link, self._shared = self._open(opening), None
            if not (self._config.forward_token and self._http):
                self._share(link, opening)
        with link.in_use():
            try:
                try:
                    client = await link.client()
                except Exception:
                    attempt.refused = opening.refused
                    raise
                # A server may bind a session to the user who opened it, so callers share only a link without one.
                if not self._shared and not opening.has_session:
                    self._share(link, opening)
                yield client
            except MCPError as error:
                # The server may have come back with other tools or another protocol. A live pipe is the same server.
                if not attempt.refused and (self._http or isinstance(error, ConnectionClosedError)):
                    self._listed_at = float("-inf")
                    link.retire()
                raise
            finally:
                if link is not self._shared:
                    link.retire()

    def _share(self, link: Link, opening: _Attempt) -> None:
        # From here on it serves everyone, so what it sends by itself must carry nobody's token.
        self._shared, self._listed_at, opening.token = link, float("-inf"), None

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
        return time.monotonic() - self._listed_at < self._listing_seconds

    async def discover(self, token: str | None, seconds: float) -> ToolResult | None:
        """List the tools afresh, or say why not."""
        for _ in range(2):
            attempt = self._begin(token)
            try:
                async with asyncio.timeout(seconds), self._connected(attempt) as client:
                    await self._list(client)
                return None
            except Exception as error:
                self.last_failure = self._failure(attempt, error)
                if attempt.refused or not isinstance(error, MCPError):
                    break
        return self.last_failure

    async def call(self, name: str, call: ToolCall, token: str | None, key: str | None) -> ToolResult:
        for _ in range(2):
            attempt = self._begin(token)
            try:
                async with asyncio.timeout(call.timeout), self._connected(attempt) as client:
                    return await self._send(client, attempt, name, call, key)
            except BadArguments as error:
                return ToolResult("not_sent", cause=f"The arguments do not fit the tool's schema: {error}")
            except Exception as error:
                result = self._failure(attempt, error)
                # A restarted server goes unnoticed wherever a second try is safe.
                is_safe = result.status == "not_sent" or call.effect == "read"
                if attempt.refused or not (is_safe and isinstance(error, MCPError)):
                    break
        return result

    async def _send(self, client: Client, attempt: _Attempt, name: str, call: ToolCall, key: str | None) -> ToolResult:
        # A pipe to a dead process fails like one that died in mid-call, so look before a write.
        is_piped = isinstance(self._config, ServerConfig) and self._http is None
        fits = name in self.tools and self.tools[name].accepts(call.arguments)
        # A call is never turned down on the word of an old listing, or of another caller's.
        if not self.is_listing_fresh or not fits or (is_piped and call.effect != "read"):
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
        if attempt.refused and isinstance(error, MCPError):
            status: Any = "refused" if attempt.token else "not_sent"
            whose = "the caller's token" if attempt.token else "a request without a caller's token"
            return ToolResult(status, cause=f"The server `{self.name}` refused {whose}")
        never_ran = not attempt.accepted and (
            isinstance(error, SessionNotFoundError) or isinstance(error.__cause__, _NEVER_CONNECTED)
        )
        cause = f"{type((never_ran and error.__cause__) or error).__name__} from the server `{self.name}`"
        return ToolResult("unknown" if attempt.sent and not never_ran else "not_sent", cause=cause)

    async def close(self) -> None:
        links = list(self._links)
        for link in links:
            link.close()
        await asyncio.gather(*(link.task for link in links), return_exceptions=True)
        if self._http:
            await self._http.aclose()
