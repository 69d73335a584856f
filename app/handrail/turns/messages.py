"""What a channel hands to a turn, and what it gets back."""

from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AfterValidator, AliasChoices, AliasGenerator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from handrail.dialogue.conversation import Conversation, EndReason, Question
from handrail.graphs.schema import check_timezone

LONGEST_MESSAGE = 4000


def _is_text(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    if "\0" in text:
        raise ValueError("holds a NUL character")
    return text.strip()


_BlankIsNone = BeforeValidator(lambda value: None if value == "" else value)


class TurnRequest(BaseModel):
    model_config = ConfigDict(
        use_attribute_docstrings=True,
        # Replies say `sessionId`. Ignoring that spelling here would silently start a new conversation.
        alias_generator=AliasGenerator(validation_alias=lambda name: AliasChoices(name, to_camel(name))),
        loc_by_alias=False,
        json_schema_extra={"examples": [{"message": "I need landscaping service"}]},
    )

    message: Annotated[str, Field(max_length=LONGEST_MESSAGE), AfterValidator(_is_text)]
    session_id: Annotated[UUID | None, _BlankIsNone] = None
    """Leave it out to begin a conversation."""
    chat_session_id: Annotated[UUID | None, _BlankIsNone] = None
    """Your own id for the chat that this session is part of."""
    intent: Annotated[Annotated[str, Field(max_length=100)] | None, _BlankIsNone] = None
    """Start this graph, and read the message for its values."""
    timezone: Annotated[Annotated[str, AfterValidator(check_timezone)] | None, _BlankIsNone] = None
    """The user's IANA time zone. It overrides the graph's from here on."""
    reply_to: Annotated[int | None, Field(ge=0)] = None
    """The turn that this message answers. By default, the last one sent when it arrived."""


class Option(BaseModel):
    value: str
    """Send it as the message to choose this option."""
    label: str


class AwaitingIntent(BaseModel):
    kind: Literal["intent"] = "intent"
    options: list[Option]


class AwaitingFields(BaseModel):
    kind: Literal["fields", "choice"]
    fields: list[str]
    options: list[Option]


class AwaitingConfirmation(BaseModel):
    kind: Literal["confirmation"] = "confirmation"
    values: dict[str, Any]


class AwaitingHuman(BaseModel):
    kind: Literal["human"] = "human"
    reason: str


Awaiting = Annotated[
    AwaitingIntent | AwaitingFields | AwaitingConfirmation | AwaitingHuman, Field(discriminator="kind")
]


class TurnReply(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True, use_attribute_docstrings=True
    )

    session_id: UUID
    turn: int
    response: str
    status_lines: list[str]
    """What was being done while the user waited."""
    intent: str | None
    current_node: str | None
    requires_user_input: bool
    completed: bool
    conversation_ended: bool
    end_reason: EndReason | None
    outcome: str | None
    """Of a task that this turn completed, where its last node names one."""
    awaiting: Awaiting | None


def reply_for(session_id: UUID, conversation: Conversation, text: str, status_lines: list[str]) -> TurnReply:
    run, question = conversation.latest_run, conversation.question
    return TurnReply(
        session_id=session_id,
        turn=conversation.turn,
        response=text,
        status_lines=status_lines,
        intent=conversation.intent,
        outcome=conversation.outcome,
        current_node=run.place.node if run else None,
        requires_user_input=question is not None and question.kind != "human",
        completed=conversation.end_reason == "completed",
        conversation_ended=conversation.end_reason is not None,
        end_reason=conversation.end_reason,
        awaiting=awaiting(question) if question else None,
    )


def awaiting(question: Question) -> Awaiting:
    options = [Option(value=option.value, label=option.label) for option in question.options]
    match question.kind:
        case "intent":
            return AwaitingIntent(options=options)
        case "confirmation" | "retry":
            return AwaitingConfirmation(values=question.values)
        case "human":
            return AwaitingHuman(reason=question.reason or "requested")
    return AwaitingFields(
        kind="choice" if question.kind == "choice" else "fields", fields=list(question.fields), options=options
    )
