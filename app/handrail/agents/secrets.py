"""Secret values, such as one-time codes. They leave the message as it arrives, and rejoin only a tool's arguments."""

import re
from dataclasses import dataclass, field
from typing import Any

from handrail.dialogue.commands import Command, SetValue, Unclear
from handrail.dialogue.variables import placeholder
from handrail.fields.base import Context, Mention
from handrail.fields.utterance import Utterance
from handrail.fields.words import content_stems, is_content, stem
from handrail.graphs.graph import Graph
from handrail.understanding.interpreter import Interpreter
from handrail.understanding.situation import Situation

MASK = "[secret]"
_NAMES = content_stems("code pin otp passcode password")
_NEAR = 4


@dataclass
class Secrets:
    """Those of one request. Nothing else ever holds them."""

    text: str
    """The message without them."""
    answer: Command | None = None
    """Set where a secret was asked for and something like one was given."""
    values: dict[str, str] = field(default_factory=dict, repr=False)

    def put_into(
        self, arguments: dict[str, Any], names: frozenset[str], variables: dict[str, Any]
    ) -> dict[str, Any] | None:
        """None if one of them came with an earlier request, and is gone."""
        held = [variables[name] for name in names if name in variables]
        if not all(each in self.values for each in held):
            return None
        return {key: self.values[value] if value in held else value for key, value in arguments.items()}

    def removed_from(self, value: Any) -> Any:
        """A tool may repeat what it was sent, in its result or in its error."""
        if not self.values:
            return value
        if isinstance(value, dict):
            return {self.removed_from(key): self.removed_from(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.removed_from(item) for item in value]
        for secret in self.values.values():
            # Inside a longer number, the same digits are chance.
            if type(value) in (str, int) and (whole := re.compile(rf"(?<!\d){re.escape(secret)}(?!\d)")).search(
                str(value)
            ):
                value = whole.sub(MASK, str(value))
        return value


def _is_meant(mention: Mention, utterance: Utterance, label: str, situation: Situation) -> bool:
    """Unasked, four digits may be a year or a house. They are a secret if they are called one, or stand alone."""
    fields = situation.variables.graph.fields if situation.variables else {}
    asked = [fields[name] for name in situation.asked if name in fields and not fields[name].secret]
    if any(each.pattern and re.fullmatch(each.pattern, mention.value or "") for each in asked):
        return False
    before, after = utterance.normals[: mention.start], utterance.normals[mention.end :]
    if not (_NAMES | content_stems(label)).isdisjoint(map(stem, [*before[-_NEAR:], *after[:_NEAR]])):
        return True
    takes_a_number = any(each.type in ("integer", "number", "money", "time") for each in asked)
    return not takes_a_number and not any(map(is_content, [*before, *after]))


def take_secrets(text: str, situation: Situation, graphs: list[Graph], interpreter: Interpreter) -> Secrets:
    """`graphs` are all that the conversation has run or may run, because people send a code early, late or twice."""
    secrets = Secrets(text)
    fields = [(graph, name) for graph in graphs for name in graph.secrets]
    if not fields:
        return secrets
    message, current = interpreter.message(text), situation.variables
    utterance, hidden = message.utterance, set[int]()
    for graph, name in fields:
        is_asked = current is not None and current.graph is graph and name in situation.asked
        context = Context(
            graph.fields[name], situation.moment.now, graph.locale, is_asked, message.free, message.senses
        )
        mentions = list(graph.type_of(name).find(utterance, context))
        mentions = [each for each in mentions if is_asked or _is_meant(each, utterance, graph.label(name), situation)]
        hidden.update(at for mention in mentions for at in range(mention.start, mention.end))
        values = [mention.value for mention in mentions if mention.value]
        if is_asked and values:
            secrets.values[held := placeholder(name, situation.conversation.turn)] = values[-1]
            secrets.answer = SetValue(name, held)
            hidden.update(at for at, word in enumerate(utterance.normals) if word[0].isdigit())
        elif is_asked and mentions:
            # A mistyped code is nearly the code.
            secrets.answer = Unclear(name, "impossible")
    for word in (utterance.words[at] for at in sorted(hidden, reverse=True)):
        secrets.text = secrets.text[: word.start] + MASK + secrets.text[word.end :]
    return secrets
