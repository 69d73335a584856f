"""The routes under /api/v1/chat/orchestrator."""

from typing import Annotated
from uuid import UUID, uuid4

from fastapi import APIRouter, Depends, Header, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

from handrail.agents.authenticator import Caller
from handrail.api.problems import documented
from handrail.assembly import Services
from handrail.errors import NotFound
from handrail.turns.inspection import GraphReply, Intents, SessionStatus
from handrail.turns.messages import TurnReply, TurnRequest

PREFIX = "/api/v1/chat/orchestrator"
GUEST_SECONDS = 3600


class GuestToken(BaseModel):
    token: str
    expires_in: int


def services_of(request: Request) -> Services:
    services: Services | None = getattr(request.app.state, "services", None)
    if not services:
        raise HTTPException(503, "Handrail has not started. The application that mounts it must run its lifespan.")
    return services


async def _caller(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
) -> Caller:
    return await services_of(request).authenticator.authenticate(bearer.credentials if bearer else None)


Verified = Annotated[Caller, Depends(_caller)]


def guest_token(services: Services) -> GuestToken:
    if services.guest_permissions is None:
        raise NotFound("Guest access is off. Use a token of your own.")
    token = services.authenticator.issue(f"guest-{uuid4().hex}", GUEST_SECONDS, services.guest_permissions)
    return GuestToken(token=token, expires_in=GUEST_SECONDS)


def conversation_routes() -> APIRouter:
    router = APIRouter(prefix=PREFIX)

    @router.post("/message", responses=documented(400, 401, 403, 404, 409, 413, 422, 503))
    async def send_message(
        body: TurnRequest,
        request: Request,
        caller: Verified,
        idempotency_key: Annotated[str | None, Header(max_length=255)] = None,
    ) -> TurnReply:
        """Take one turn. The reply is sent once the turn is stored, and a repeat under the same key gets it again."""
        services = services_of(request)
        return await services.finisher.finish(services.turns.take(caller, body, idempotency_key))

    @router.get("/session/{session_id}/status", responses=documented(401, 404, 422, 503))
    async def session_status(session_id: str, request: Request, caller: Verified) -> SessionStatus:
        """Without `handrail:inspect`, an owner sees only what they gave or were shown, and no logs."""
        try:
            parsed = UUID(session_id)
        except ValueError:
            raise NotFound("There is no such session. A session's id is a UUID.") from None
        return await services_of(request).inspector.status(caller, parsed)

    @router.get("/intents", responses=documented(401))
    async def list_intents(request: Request, caller: Verified) -> Intents:
        """The graphs that the caller may start."""
        return services_of(request).inspector.intents(caller)

    @router.get("/intent/{name}/graph", responses=documented(401, 403, 404, 422))
    async def intent_graph(name: str, request: Request, caller: Verified) -> GraphReply:
        """A graph's definition. It needs `handrail:inspect`."""
        return services_of(request).inspector.graph(caller, name)

    @router.post("/guest", responses=documented(404))
    async def new_guest(request: Request) -> GuestToken:
        """A token for a new guest. Only the demo lets guests in."""
        return guest_token(services_of(request))

    return router
