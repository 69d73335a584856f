"""Every error leaves as an RFC 9457 problem document."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from handrail.errors import BadRequest, BadToken, Refusal

MEDIA_TYPE = "application/problem+json"


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
    return {status: {"description": HTTPStatus(status).phrase, "content": content} for status in statuses}


def _problem(status: int, title: str, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    # A detail may quote the request, and a request may hold half a surrogate pair.
    problem = Problem(title=title, status=status, detail=detail.encode(errors="replace").decode())
    return JSONResponse(problem.model_dump(), status, headers, MEDIA_TYPE)


def _cause(error: Mapping[str, Any]) -> str:
    where = ".".join(str(part) for part in error["loc"][1:] if "[" not in str(part))
    if error["type"] == "json_invalid":
        return f"The body is not valid JSON: {error['ctx']['error']} at character {where}."
    if not where:
        return 'The body must be a JSON object such as {"message": "..."}, sent with Content-Type: application/json.'
    return field_cause(where, error)


def field_cause(where: str, error: Mapping[str, Any]) -> str:
    return f"`{where}` {error['ctx']['error']}." if error["type"] == "value_error" else f"`{where}`: {error['msg']}."


def _detail(request: Request, error: HTTPException) -> str:
    """The framework's own details only repeat the status."""
    match error.status_code:
        case 400 if isinstance(error.__cause__, UnicodeError):
            return "The body is not UTF-8. Send JSON in that encoding."
        case 400 if isinstance(error.__cause__, RecursionError | ValueError):
            return "The body's JSON is nested too deeply, or holds a number with too many digits."
        case 404 if error.detail == HTTPStatus.NOT_FOUND.phrase:
            return (
                f"There is nothing at {request.url.path}. {request.scope.get('root_path', '')}/docs lists the routes."
            )
        case 405:
            return f"{request.url.path} does not take {request.method}. Use {(error.headers or {}).get('Allow')}."
    return error.detail


def _rewording_413(inner: ASGIApp) -> ASGIApp:
    async def reworded(scope: Scope, receive: Receive, send: Send) -> None:
        is_replaced = False

        async def pass_on(message: Message) -> None:
            nonlocal is_replaced
            if message.get("status") == 413 and (limit := scope.get(MAX_BODY_SIZE_SCOPE_KEY)):
                is_replaced, detail = True, f"The body is too large. Send at most {limit:,} bytes."
                await _problem(413, "Content too large", detail)(scope, receive, send)
            elif not is_replaced:
                await send(message)

        await inner(scope, receive, pass_on)

    return reworded


def answer_with_problems(app: FastAPI) -> None:
    # The body limit answers in plain text, from outside every handler and every middleware that can be added.
    build = app.build_middleware_stack
    app.build_middleware_stack = lambda: _rewording_413(build())  # type: ignore[method-assign]

    @app.exception_handler(Refusal)
    async def refused(request: Request, error: Refusal) -> JSONResponse:
        headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, BadToken) else None
        return _problem(error.status, error.title, str(error), headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        return _problem(BadRequest.status, BadRequest.title, " ".join(map(_cause, error.errors())))

    @app.exception_handler(HTTPException)
    async def plain(request: Request, error: HTTPException) -> JSONResponse:
        return _problem(error.status_code, HTTPStatus(error.status_code).phrase, _detail(request, error), error.headers)

    @app.exception_handler(Exception)
    async def failed(request: Request, error: Exception) -> JSONResponse:
        return _problem(500, "Internal error", "Something went wrong. The server's log has the cause.")
