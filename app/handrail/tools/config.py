"""`mcp.json`, in the form that other MCP clients read."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from handrail.graphs.document import Document, GraphError, Location, Problem, read_text
from handrail.graphs.loading import validate

_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}")


class ServerConfig(BaseModel):
    model_config = ConfigDict(extra="forbid")

    type: Literal["http", "streamable-http", "stdio"] | None = None
    description: str = ""
    url: str | None = None
    headers: dict[str, str] = Field({}, repr=False)
    command: str | None = None
    args: list[str] = []
    env: dict[str, str] = Field({}, repr=False)
    cwd: str = "."
    """Relative to the folder that holds `mcp.json`."""
    forward_token: bool = Field(False, alias="forwardToken")

    @model_validator(mode="after")
    def _has_one_address(self) -> "ServerConfig":
        if (self.url is None) == (self.command is None):
            raise ValueError("needs one address. Give it either `url` or `command`")
        if self.url and not self.url.startswith(("http://", "https://")):
            raise ValueError("has a `url` that is not a web address. Begin it with http:// or https://")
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
            if match[1] not in environment and match[2] is None:
                advice = f"Set it, or give a default: ${{{match[1]}:-value}}."
                problems.append(document.problem(location, f"The environment variable {match[1]} is not set. {advice}"))
        return value and _VARIABLE.sub(lambda match: environment.get(match[1]) or match[2] or "", value)

    document.data = expand(document.data, [])
    if problems:
        raise GraphError(problems)
    servers = validate(document, _File).servers
    for server in servers.values():
        server.cwd = str(folder.resolve() / server.cwd)
    return servers
