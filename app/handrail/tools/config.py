"""`mcp.json`, in the form that other MCP clients read."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import httpx2
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from handrail.graphs.document import Document, GraphError, Location, Problem, read_text
from handrail.graphs.loading import validate

_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


def _web_address(url: str) -> str:
    with suppress(httpx2.InvalidURL):
        if (parsed := httpx2.URL(url.strip())).scheme in ("http", "https") and parsed.host:
            return url.strip()
    raise ValueError("is not a web address. Write it as http://host:port/path or https://host/path")


def _sendable(headers: dict[str, str]) -> dict[str, str]:
    headers = {name: value.strip() for name, value in headers.items()}
    for name, value in headers.items():
        if not (_HEADER_NAME.fullmatch(name) and value.isascii() and value.isprintable()):
            raise ValueError(f"cannot send `{name}`. Use one word as its name, and one line of ASCII as its value")
    return headers


def _written_as(kind: type, example: str) -> BeforeValidator:
    """The loader's own advice is in YAML."""

    def check(value: Any) -> Any:
        if not isinstance(value, kind):
            raise ValueError(f"has the wrong form. Write it as {example}")
        return value

    return BeforeValidator(check)


_Pairs = Annotated[dict[str, str], _written_as(dict, '{"name": "value"}')]


class ServerConfig(BaseModel):
    model_config = ConfigDict(extra="forbid")

    type: Literal["http", "streamable-http", "stdio"] | None = None
    description: str = ""
    url: Annotated[str, AfterValidator(_web_address)] | None = None
    headers: Annotated[_Pairs, AfterValidator(_sendable)] = Field({}, repr=False)
    command: str | None = None
    args: Annotated[list[str], _written_as(list, '["first", "second"]')] = []
    env: _Pairs = Field({}, repr=False)
    cwd: str = "."
    """Relative to the folder that holds `mcp.json`."""
    forward_token: bool = Field(False, alias="forwardToken")

    @model_validator(mode="after")
    def _has_one_address(self) -> "ServerConfig":
        if (self.url is None) == (self.command is None):
            raise ValueError("needs one address. Give it either `url` or `command`")
        address, others = ("url", ("args", "env")) if self.url else ("command", ("headers",))
        if unused := [name for name in others if getattr(self, name)]:
            raise ValueError(f"has `{unused[0]}`, which a server with a `{address}` never gets. Remove it")
        if self.forward_token and any(name.lower() == "authorization" for name in self.headers):
            raise ValueError("would get two tokens. Remove `forwardToken` or the Authorization header")
        return self


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    editor_schema: str = Field("", alias="$schema")
    servers: dict[str, ServerConfig] = Field(alias="mcpServers")


def load_servers(folder: Path, environment: Mapping[str, str]) -> dict[str, ServerConfig]:
    path = folder / "mcp.json"
    if not path.exists():
        return {}
    source = read_text(path)
    try:
        json.loads(source)
    except json.JSONDecodeError as error:
        message = f"This is not valid JSON ({error.msg}). Look for a missing or extra comma or quote, or a comment."
        raise GraphError([Problem(str(path), error.lineno, message)]) from None
    # Read again as YAML, which keeps the lines.
    document = Document(str(path), source.replace("\t", " "))
    problems: list[Problem] = []

    def expand(value: Any, location: Location) -> Any:
        if isinstance(value, dict):
            return {key: expand(item, [*location, key]) for key, item in value.items()}
        if isinstance(value, list):
            return [expand(item, [*location, index]) for index, item in enumerate(value)]
        for match in _VARIABLE.finditer(value or ""):
            if not environment.get(match[1]) and match[2] is None:
                advice = f"Set it, or give a default: ${{{match[1]}:-value}}."
                problems.append(document.problem(location, f"The environment variable {match[1]} is not set. {advice}"))
        return value and _VARIABLE.sub(lambda match: environment.get(match[1]) or match[2] or "", value)

    document.data = expand(document.data, [])
    if problems:
        raise GraphError(problems)
    servers = validate(document, _File).servers
    for name, server in servers.items():
        if not (cwd := folder.resolve() / server.cwd).is_dir():
            message = f"{cwd} is not a folder. Give `cwd` relative to the folder of this file."
            raise GraphError([document.problem(["mcpServers", name, "cwd"], message)])
        server.cwd = str(cwd)
    return servers
