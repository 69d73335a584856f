"""The routes with which an operator reads and changes the models of their own tenant."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, ConfigDict

from handrail.agents.authenticator import OPERATOR
from handrail.api.problems import documented
from handrail.api.routes import Verified, services_of
from handrail.assembly import Services
from handrail.errors import BadRequest, MissingPermission
from handrail.llm.config import Assignment, ModelName, Role, Temperature, TokenLimit
from handrail.storage.model_changes import forget_changes, read_changes, store_changes


class Models(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    roles: dict[Role, Assignment]
    fallback: Assignment | None
    endpoints: list[str]
    """Those that a role may be moved to. Their addresses and keys are never shown."""


class ModelChanges(BaseModel):
    """What is left out is as the environment has it."""

    model_config = ConfigDict(extra="forbid")

    endpoint: ModelName | None = None
    model: ModelName | None = None
    temperature: Temperature | None = None
    max_tokens: TokenLimit | None = None


async def _operated_tenant(caller: Verified) -> str:
    if OPERATOR not in caller.roles:
        raise MissingPermission(f"Model settings need the role {OPERATOR}.")
    return caller.tenant


Tenant = Annotated[str, Depends(_operated_tenant)]


async def _models(services: Services, tenant: str) -> Models:
    config, changes = services.models, await services.database.run(read_changes, tenant)
    roles = {role: config.assignment(role, changes.get(role, {})) for role in config.roles}
    return Models(roles=roles, fallback=config.fallback, endpoints=list(config.endpoints))


def model_routes() -> APIRouter:
    router = APIRouter(prefix="/control/models", responses=documented(401, 403, 503))

    @router.get("")
    async def list_models(request: Request, tenant: Tenant) -> Models:
        """Each role's model, for the operator's tenant."""
        return await _models(services_of(request), tenant)

    @router.put("/{role}", responses=documented(400, 413, 422))
    async def change_model(role: Role, body: ModelChanges, request: Request, tenant: Tenant) -> Models:
        """Replace this tenant's changes to a role. Every replica follows from its next model call."""
        services = services_of(request)
        if role not in services.models.roles:
            raise BadRequest(f"The {role} has no model. Start Handrail with OPENAI_API_KEY or OPENAI_BASE_URL.")
        if body.endpoint and body.endpoint not in services.models.endpoints:
            raise BadRequest(f"There is no such endpoint. Use one of: {', '.join(services.models.endpoints)}.")
        await services.database.run(store_changes, tenant, role, body.model_dump(exclude_none=True))
        return await _models(services, tenant)

    @router.delete("/{role}", responses=documented(422))
    async def reset_model(role: Role, request: Request, tenant: Tenant) -> Models:
        """Go back to the environment's settings for a role."""
        await services_of(request).database.run(forget_changes, tenant, role)
        return await _models(services_of(request), tenant)

    return router
