"""The format of a test file."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from handrail.dialogue.conversation import EndReason
from handrail.graphs.schema import check_timezone
from handrail.testing.values import typed
from handrail.turns.messages import LONGEST_MESSAGE

DEFAULT_NOW = datetime(2027, 1, 6, 15, tzinfo=UTC)


def _moment(text: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        moment = None
    if moment is None or moment.tzinfo is None:
        raise ValueError("is not a time with its offset. Write it as in 2027-01-06T10:00:00-05:00")
    return moment


def _is_filled(value: Any) -> Any:
    if not (value.strip() if isinstance(value, str) else value):
        raise ValueError("is empty. Give it a value, or remove it")
    return value


def _short_for(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


_OneOrMore = BeforeValidator(lambda value: value if value is None or isinstance(value, list) else [value])
_Filled = AfterValidator(_is_filled)
Moment = Annotated[datetime, BeforeValidator(_moment)]
Timezone = Annotated[str, AfterValidator(check_timezone)]
Words = Annotated[list[Annotated[str, _Filled]], _OneOrMore, _Filled]
Value = Annotated[Any, AfterValidator(typed)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @property
    def given(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields if name in self.model_fields_set}


class Stub(_Part):
    arguments: dict[str, Any] = Field({}, alias="with")
    result: Value = None
    saved: dict[str, Value] = {}
    error: str = ""
    fault: Literal["unknown", "not_sent", "refused"] = "unknown"

    @model_validator(mode="after")
    def _has_one_answer(self) -> Self:
        if len(self.model_fields_set - {"arguments"}) != 1:
            raise ValueError("needs one answer. Give it `result`, `error`, `fault` or `saved`")
        return self


class ExpectedCall(_Part):
    call: str
    arguments: dict[str, Any] = Field({}, alias="with")


class Awaited(_Part):
    kind: Literal["intent", "fields", "choice", "confirmation", "human"] = "fields"
    fields: Annotated[list[str], _OneOrMore] = []
    options: Annotated[list[str], _OneOrMore] = []
    values: Annotated[dict[str, Any], _Filled] = {}
    reason: str = ""


class Expectation(_Part):
    reply: str = ""
    reply_has: Words = []
    reply_lacks: Words = []
    awaiting: (
        Annotated[Awaited, _short_for("kind"), AfterValidator(lambda each: _is_filled(each.given) and each)] | None
    ) = None
    state: Annotated[dict[str, Any], _Filled] = {}
    calls: Annotated[list[Annotated[ExpectedCall, _short_for("call")]], _OneOrMore] = []
    intent: str | None = None
    node: str | None = None
    end_reason: EndReason | None = None
    outcome: str | None = None
    refused: int = 0


class Turn(_Part):
    user: Annotated[str, Field(max_length=LONGEST_MESSAGE, pattern=r"^[^\x00]*$"), _Filled]
    intent: Annotated[str, Field(max_length=100)] | None = None
    timezone: Timezone | None = None
    now: Moment | None = None
    reply_to: Annotated[int, Field(ge=0)] | None = None
    idle: bool = False
    new_session: bool = False
    rules_hold: bool = True
    breaks_rule: bool = False
    expect: Expectation = Expectation()


class Setting(_Part):
    """What a file gives all its tests, and a test can replace."""

    now: Moment | None = None
    timezone: Timezone | None = None
    intent: Annotated[str, Field(max_length=100)] | None = None
    claims: dict[str, Value] = {}
    tools: dict[str, Annotated[list[Stub], _OneOrMore, _Filled]] = {}


class Script(Setting):
    name: Annotated[str, _Filled]
    turns: Annotated[list[Turn], Field(min_length=1)]


class ScriptFile(Setting):
    tests: Annotated[list[Script], Field(min_length=1)]
