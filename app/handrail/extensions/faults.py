"""Where an author's code went wrong."""

import logging
from traceback import extract_tb

log = logging.getLogger(__name__)


def report_fault(name: str, error: BaseException) -> str:
    """Logs the traceback without the exception's message, which may quote a personal value or a secret."""
    frames = extract_tb(error.__traceback__)
    log.error("%s raised %s:\n%s", name, type(error).__name__, "".join(frames.format()).rstrip())
    return f"{type(error).__name__} at {frames[-1].filename}:{frames[-1].lineno}"
