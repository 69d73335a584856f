"""Noticing that a folder has changed. Polling also sees through swapped links, mounts and network drives."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from handrail.extensions.loading import FILE

POLL_SECONDS = 0.5
READ_ONCE = ("mcp.json", FILE)

Stamps = dict[str, tuple[int, ...]]


def stamps_of(folder: Path) -> Stamps:
    stamps: Stamps = {}
    with suppress(OSError):
        for path in folder.iterdir():
            if path.name in READ_ONCE or (path.suffix.lower() in (".yaml", ".yml") and path.name[0] != "."):
                stamps[path.name] = ()
                with suppress(OSError):
                    status = path.stat()
                    stamps[path.name] = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return stamps


async def at_rest(folder: Path) -> AsyncIterator[Stamps]:
    """The folder's state whenever two looks agree, so that a file half saved or moved aside is not taken for it."""
    earlier = None
    while True:
        await asyncio.sleep(POLL_SECONDS)
        if (stamps := await asyncio.to_thread(stamps_of, folder)) == earlier:
            yield stamps
        earlier = stamps
