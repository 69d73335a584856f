"""A conversation in a few lines, for operators and for prompts."""

from handrail.dialogue.conversation import Conversation
from handrail.dialogue.scene import Catalog, visible_values

MESSAGES_BETWEEN_SUMMARIES = 10
_LONGEST_VALUE = 200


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


def _brief(value: object) -> str:
    return (", ".join(map(str, value.values())) if isinstance(value, dict) else str(value))[:_LONGEST_VALUE]
