"""Handrail inside another program: turns without HTTP, and its routes in a FastAPI application."""

import os
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import Any, Self
from uuid import UUID

from fastapi import FastAPI
from pydantic import ValidationError

from handrail.api.app import create_app
from handrail.api.problems import field_cause
from handrail.assembly import Services, assemble
from handrail.errors import BadRequest, SetupError
from handrail.extensions.loading import Extensions
from handrail.fields.base import FieldType
from handrail.settings import Settings
from handrail.turns.messages import TurnReply, TurnRequest


class Handrail:
    """A folder of graphs, served in this process. Open it with `async with`, or `mount` it in an application.

    `tools` and `field_types` add to those in the folder's `extensions.py`, and replace any of the same name.
    `environment` stands in for the process's variables, and `now` sets the calendar that conversations see.
    """

    def __init__(
        self,
        graphs: str | os.PathLike[str],
        *,
        tools: Iterable[Callable[..., Any]] = (),
        field_types: Mapping[str, FieldType] | None = None,
        environment: Mapping[str, str] | None = None,
        now: datetime | None = None,
    ) -> None:
        if now and not now.tzinfo:
            raise SetupError("`now` has no time zone. Give it a tzinfo.")
        self._settings = Settings(os.environ if environment is None else environment, Path(graphs).absolute(), now)
        self._added = Extensions.of(tools, field_types or {})
        self._stack = AsyncExitStack()
        self._opened: Services | None = None

    async def __aenter__(self) -> Self:
        if self._opened:
            raise SetupError("This Handrail is already open. A mounted one is opened by its application.")
        self._opened = await self._stack.enter_async_context(assemble(self._settings, added=self._added, reloads=True))
        return self

    async def __aexit__(self, *_: object) -> None:
        """Waits for the turns under way, also for those that nobody waits for any more."""
        self._opened = None
        await self._stack.aclose()

    @property
    def _services(self) -> Services:
        if not self._opened:
            raise SetupError("This Handrail is not open. Use `async with`, or start the application that mounts it.")
        return self._opened

    def token(
        self,
        sub: str,
        *,
        permissions: Iterable[str] = (),
        roles: Iterable[str] = (),
        tenant: str | None = None,
        seconds: int = 3600,
        claims: Mapping[str, Any] | None = None,
    ) -> str:
        """A token for a user whom your program has already identified."""
        if isinstance(permissions, str) or isinstance(roles, str):
            raise TypeError("`permissions` and `roles` are lists. Put the name in brackets.")
        return self._services.authenticator.issue(sub, seconds, permissions, roles, tenant, claims)

    async def turn(
        self,
        message: str,
        *,
        token: str,
        session_id: UUID | str | None = None,
        chat_session_id: UUID | str | None = None,
        intent: str | None = None,
        timezone: str | None = None,
        reply_to: int | None = None,
        idempotency_key: str | None = None,
    ) -> TurnReply:
        """What `POST /message` does, raising a Refusal where that answers with an error.

        Cancelling it only stops the waiting: the turn goes on, and a repeat under its key gets the reply.
        """
        services = self._services
        caller = await services.authenticator.authenticate(token)
        body: dict[str, Any] = {"message": message, "session_id": session_id, "chat_session_id": chat_session_id}
        body |= {"intent": intent, "timezone": timezone, "reply_to": reply_to}
        try:
            request = TurnRequest.model_validate({name: each for name, each in body.items() if each is not None})
        except ValidationError as invalid:
            raise BadRequest(" ".join(field_cause(str(each["loc"][0]), each) for each in invalid.errors())) from None
        return await services.finisher.finish(services.turns.take(caller, request, idempotency_key))

    def mount(self, app: FastAPI, path: str = "/handrail") -> None:
        """Serves the HTTP API under `path`. Handrail opens after the application's own start, and closes first."""
        if not path.startswith("/") or not path.strip("/"):
            raise SetupError(
                f"Handrail answers everything under its path, so `{path}` will not do. Use one like /chat."
            )
        routes, own_lifespan = create_app(lambda: nullcontext(self._services)), app.router.lifespan_context

        @asynccontextmanager
        async def lifespan(host: Any) -> AsyncIterator[Any]:
            async with own_lifespan(host) as state, self, routes.router.lifespan_context(routes):
                yield state

        app.router.lifespan_context = lifespan
        app.mount(path, routes)
