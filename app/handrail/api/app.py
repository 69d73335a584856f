"""The FastAPI application."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from importlib.metadata import version
from typing import Literal

from fastapi import FastAPI
from pydantic import BaseModel

from handrail.api.models import model_routes
from handrail.api.problems import answer_with_problems
from handrail.api.routes import conversation_routes
from handrail.assembly import Services

LARGEST_BODY = 64 * 1024


class Health(BaseModel):
    status: Literal["ok"] = "ok"


def create_app(open_services: Callable[[], AbstractAsyncContextManager[Services]]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with open_services() as app.state.services:
            try:
                yield
            finally:
                app.state.services = None

    app = FastAPI(title="Handrail", version=version("handrail"), lifespan=lifespan, max_body_size=LARGEST_BODY)
    app.include_router(conversation_routes())
    app.include_router(model_routes())
    answer_with_problems(app)

    @app.get("/health")
    async def health() -> Health:
        """Whether the process is up."""
        return Health()

    return app
