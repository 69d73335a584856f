"""One open MCP client. The SDK must be entered and left in one task, so a task of its own holds it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context

from mcp import Client

CONNECT_SECONDS = 15


class Link:
    def __init__(self, make_client: Callable[[], Client], context: Context) -> None:
        self._users, self._is_retired = 0, False
        self._opened: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._closing = asyncio.Event()
        self.task = asyncio.create_task(self._hold(make_client), context=context)

    async def _hold(self, make_client: Callable[[], Client]) -> None:
        try:
            async with asyncio.timeout(CONNECT_SECONDS) as deadline, make_client() as client:
                deadline.reschedule(None)
                self._opened.set_result(client)
                await self._closing.wait()
        except Exception as error:
            if not self._opened.done():
                self._opened.set_exception(error)
                self._opened.exception()  # Nobody may be waiting any more.
        finally:
            self._closing.set()

    @property
    def is_usable(self) -> bool:
        return not (self._is_retired or self._closing.is_set())

    async def client(self) -> Client:
        return await asyncio.shield(self._opened)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            if self._is_retired and not self._users:
                self.close()

    def retire(self) -> None:
        """Its last user closes it, since cutting another caller's write short would leave that in doubt."""
        self._is_retired = True

    def close(self) -> None:
        self._closing.set()
        if not self._opened.done():
            self._opened.set_exception(ConnectionError("closed while connecting"))
            self._opened.exception()
            self.task.cancel()
