"""One open MCP client. The SDK must be entered and left in one task, so a task of its own holds it."""

import asyncio
from collections.abc import Callable

from mcp import Client

CONNECT_SECONDS = 15


class Link:
    def __init__(self, make_client: Callable[[], Client]) -> None:
        self._opened: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._closing = asyncio.Event()
        self.task = asyncio.create_task(self._hold(make_client))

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
        return not self._closing.is_set()

    async def client(self) -> Client:
        return await asyncio.shield(self._opened)

    def close(self) -> None:
        self._closing.set()
        if not self._opened.done():
            self._opened.set_exception(ConnectionError("closed while connecting"))
            self._opened.exception()
            self.task.cancel()
