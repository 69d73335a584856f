"""A conversation in a few lines, for operators and for prompts."""

from collections.abc import Sequence

from handrail.dialogue.conversation import Conversation
from handrail.dialogue.scene import Catalog
from handrail.dialogue.variables import visible_values
from handrail.llm.gateway import Consultation
from handrail.llm.prompts import build_prompt, clip, object_of, room_for

MESSAGES_BETWEEN_SUMMARIES = 10
_LONGEST_VALUE, _LONGEST_ACCOUNT = 200, 500


def is_summary_due(conversation: Conversation) -> bool:
    return bool(conversation.end_reason) or conversation.turn % MESSAGES_BETWEEN_SUMMARIES == 0


def summary_from_state(catalog: Catalog, conversation: Conversation) -> str:
    """It holds only what the user gave or was shown, so its owner may read it."""
    lines = []
    for run in conversation.all_runs:
        graph = catalog.versions[run.version]
        values = [f"{graph.label(name)}: {_brief(value)}" for name, value in visible_values(graph, run).items()]
        lines.append(f"{graph.definition.description.rstrip('.')} ({'; '.join(values) or 'no details given'}).")
    if conversation.end_reason:
        lines.append(f"Ended after {conversation.turn} messages: {conversation.end_reason.replace('_', ' ')}.")
    elif conversation.waiting_for_person:
        lines.append(f"Waiting for a person: {conversation.waiting_for_person.replace('_', ' ')}.")
    else:
        lines.append(f"In progress after {conversation.turn} messages.")
    return " ".join(lines)


async def summary_by_model(
    catalog: Catalog,
    conversation: Conversation,
    earlier: str,
    exchanges: Sequence[tuple[str | None, str | None]],
    models: Consultation,
) -> str | None:
    """The facts come from state all the same, so a model that is wrong cannot lose them."""
    state = summary_from_state(catalog, conversation)
    said = [(speaker, text) for pair in exchanges for speaker, text in zip(("User", "Assistant"), pair, strict=True)]
    share = room_for("summarise", "history") // max(len(said), 1)
    history = "\n".join(clip(f"{speaker}: {text}", share - 1) for speaker, text in said if text)
    schema = object_of(summary={"type": "string"})
    answer = await models.ask(
        "orchestrator", build_prompt("summarise", schema, summary=earlier, state=state, history=history)
    )
    account = "".join(filter(str.isprintable, " ".join(answer["summary"].split()))) if answer else ""
    return f"{state} {account[:_LONGEST_ACCOUNT]}" if account else None


def _brief(value: object) -> str:
    return (", ".join(map(str, value.values())) if isinstance(value, dict) else str(value))[:_LONGEST_VALUE]
