"""Errors that a person can act on. Each message says what is wrong and what to do next."""

from typing import ClassVar


class SetupError(Exception):
    """Handrail cannot start as it is configured."""


class Refusal(Exception):
    """A request that was not carried out. The session is as it was."""

    status: ClassVar[int]
    title: ClassVar[str]


class BadToken(Refusal):
    status, title = 401, "Bad token"


class MissingPermission(Refusal):
    status, title = 403, "Missing permission"


class NotFound(Refusal):
    status, title = 404, "Not found"


class SessionEnded(Refusal):
    status, title = 409, "Session ended"


class SessionBusy(Refusal):
    status, title = 409, "Session busy"


class BadRequest(Refusal):
    status, title = 422, "Invalid request"


class DatabaseDown(Refusal):
    status, title = 503, "Database unavailable"
