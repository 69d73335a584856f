"""A Handrail for one author: its sessions are thrown away, and it signs its own tokens."""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from tempfile import TemporaryDirectory
from typing import Any
from uuid import UUID

import jwt

from handrail.agents.authenticator import INSPECT, Caller
from handrail.assembly import Services
from handrail.errors import BadToken, MissingPermission
from handrail.settings import Settings
from handrail.turns.inspection import SessionStatus

_TOKEN_SECONDS = 24 * 3600
_FAULTS = ("error", "save", "review_worker_output")
_SECRET = "HANDRAIL_JWT_SECRET"
_REMOVED = ("DATABASE_URL", "HANDRAIL_JWKS_URL")


@dataclass(frozen=True)
class Sandbox:
    services: Services
    settings: Settings

    async def caller(self, claims: Mapping[str, Any]) -> Caller:
        """Unless the claims name permissions, the caller may use every graph."""
        usual: dict[str, Any] = {"sub": "tester", "exp": int(time.time()) + _TOKEN_SECONDS}
        if "scope" not in claims:
            graphs = self.services.catalog.project.graphs.values()
            usual["permissions"] = sorted({name for graph in graphs for name in graph.definition.permissions})
        for claim, setting in (("iss", "HANDRAIL_JWT_ISSUER"), ("aud", "HANDRAIL_JWT_AUDIENCE")):
            if value := self.settings.get(setting):
                usual[claim] = value
        given = usual | dict(claims)
        if isinstance(given["sub"], int):
            given["sub"] = str(given["sub"])
        try:
            token = jwt.encode(given, self.settings.get(_SECRET) or "", "HS256")
        except TypeError as error:
            raise BadToken(f"These claims make no token: {error}") from None
        return await self.services.authenticator.authenticate(token)

    def closed_graphs(self, caller: Caller) -> Iterator[str]:
        """Why the caller cannot start each graph that they cannot. A conversation itself never tells."""
        for graph in self.services.catalog.project.startable.values():
            try:
                caller.require(graph)
            except MissingPermission as error:
                yield str(error)

    async def status(self, caller: Caller, session_id: UUID) -> SessionStatus:
        inspecting = replace(caller, permissions=caller.permissions | {INSPECT})
        return await self.services.inspector.status(inspecting, session_id)


@contextmanager
def throwaway(settings: Settings) -> Iterator[Settings]:
    # With the project's own secret, tool servers that are sent the token accept it.
    secret = settings.get(_SECRET) or secrets.token_urlsafe(48)
    with TemporaryDirectory(prefix="handrail-") as folder:
        environment = {name: value for name, value in settings.environment.items() if name not in _REMOVED}
        yield replace(settings, environment=environment | {"HANDRAIL_DATA_DIR": folder, _SECRET: secret})


def graph_faults(status: SessionStatus) -> list[str]:
    """What the last turn's log says about a graph or a result that could not be used. A failed check is no fault."""
    return [
        f"{entry.node_context}: {entry.error_message}"
        for entry in status.logs
        if entry.turn == status.session.turn and entry.error_message and entry.agent_action in _FAULTS
    ]
