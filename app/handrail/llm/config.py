"""Which model does each role's work, and where it is served."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from handrail.errors import SetupError
from handrail.settings import Settings

Role = Literal["orchestrator", "worker", "critic", "evaluator"]
ModelName = Annotated[str, Field(pattern=r"^[!-~]{1,200}$")]
Temperature = Annotated[float, Field(ge=0, le=2)]
TokenLimit = Annotated[int, Field(ge=16, le=16_000)]

DEFAULT_ENDPOINT = "default"
_OPENAI, _DEFAULT_MODEL = "https://api.openai.com/v1", "gpt-5.6-luna"
_TOKEN_LIMITS: dict[Role, int] = {"orchestrator": 1000, "worker": 1500, "critic": 500, "evaluator": 500}


@dataclass(frozen=True, slots=True)
class Endpoint:
    """An address and its key are only ever handed on together."""

    url: str = field(repr=False)
    key: str | None = field(repr=False)


class Assignment(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    endpoint: str
    """The name of an endpoint that the environment configures."""
    model: ModelName
    temperature: Temperature = 0
    max_tokens: TokenLimit = 1000


@dataclass(frozen=True)
class ModelConfig:
    endpoints: Mapping[str, Endpoint]
    roles: Mapping[Role, Assignment]
    """Only the roles that have a model."""
    fallback: Assignment | None
    seconds_a_turn: float
    retries: int

    def assignment(self, role: Role, changes: Mapping[str, Any]) -> Assignment:
        """With an operator's changes, unless they name an endpoint that the environment has since lost."""
        changed = self.roles[role].model_copy(update=changes)
        return changed if changed.endpoint in self.endpoints else self.roles[role]


def read_config(settings: Settings) -> ModelConfig:
    endpoints: dict[str, Endpoint] = {}
    if settings.get("OPENAI_BASE_URL") or settings.get("OPENAI_API_KEY"):
        endpoints[DEFAULT_ENDPOINT] = _endpoint(settings, "OPENAI")
    usual_model = _read(settings, "OPENAI_MODEL", ModelName, _DEFAULT_MODEL)

    def assign(name: str, token_limit: int) -> Assignment | None:
        prefix = f"{name.upper()}_MODEL"
        if settings.get(f"{prefix}_BASE_URL"):
            endpoints[name] = _endpoint(settings, prefix)
        elif settings.get(f"{prefix}_API_KEY"):
            raise SetupError(f"{prefix}_API_KEY is set, but not where it may be sent. Set {prefix}_BASE_URL.")
        elif DEFAULT_ENDPOINT not in endpoints:
            return None
        return Assignment(
            endpoint=name if name in endpoints else DEFAULT_ENDPOINT,
            model=_read(settings, prefix, ModelName, usual_model),
            temperature=_read(settings, f"{prefix}_TEMPERATURE", Temperature, 0),
            max_tokens=_read(settings, f"{prefix}_MAX_TOKENS", TokenLimit, token_limit),
        )

    roles = {role: assigned for role in get_args(Role) if (assigned := assign(role, _TOKEN_LIMITS[role]))}
    has_fallback = any(settings.get(f"FALLBACK_MODEL{suffix}") for suffix in ("", "_BASE_URL", "_API_KEY"))
    fallback = assign("fallback", _TOKEN_LIMITS["orchestrator"]) if has_fallback else None
    milliseconds = _read(settings, "OPENAI_TIMEOUT_MS", Annotated[int, Field(gt=0)], 10_000)
    retries = _read(settings, "OPENAI_MAX_RETRIES", Annotated[int, Field(ge=0)], 2)
    return ModelConfig(endpoints, roles, fallback, milliseconds / 1000, retries)


def _endpoint(settings: Settings, prefix: str) -> Endpoint:
    url, key = settings.get(f"{prefix}_BASE_URL") or _OPENAI, settings.get(f"{prefix}_API_KEY")
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise SetupError(f"{prefix}_BASE_URL is not an HTTP address. Write it as in http://127.0.0.1:8080/v1.")
    if key and not (key.isascii() and key.isprintable()):
        raise SetupError(f"{prefix}_API_KEY holds a character that a key cannot have. Copy it again.")
    return Endpoint(url, key)


def _read(settings: Settings, name: str, shape: Any, default: Any) -> Any:
    try:
        return TypeAdapter(shape).validate_python(text) if (text := settings.get(name)) else default
    except ValidationError as error:
        raise SetupError(f"{name} is not valid. {error.errors()[0]['msg']}.") from None
