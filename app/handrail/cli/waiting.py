"""Tells the user why a start is slow. A quick one stays quiet."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

_PATIENCE_SECONDS = 1.5
_NOTICE = "Getting ready. A first start downloads a 23 MB language model and trains for a few seconds.\n"


@contextmanager
def explaining_a_wait() -> Iterator[None]:
    # On a thread, because the download and the training block the event loop.
    notice = Timer(_PATIENCE_SECONDS, sys.stderr.write, [_NOTICE])
    notice.start()
    try:
        yield
    finally:
        notice.cancel()
