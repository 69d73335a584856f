"""What a message does besides giving values, as far as known phrases tell."""

from collections.abc import Collection
from typing import Any

from handrail.dialogue.commands import Command, Feeling, Signal
from handrail.fields.words import CONDITION, NEGATION, is_content
from handrail.understanding.message import Message

FEELINGS = ("urgent", "frustrated", "worried")
REQUESTS = (
    "person",
    "restart",
    "cancel",
    "go_back",
    "resend",
    "skip",
    "why",
    "repeat",
    "hold_on",
    "capabilities",
    "go_on",
)
"""In the order in which one outranks another."""
PLEASANTRIES = ("small_talk", "greeting", "thanks")

_STAND_ANYWHERE = frozenset(["yes", "no", "hedge", "aside", "greeting", "thanks", *FEELINGS])
_NEVER_ADJECTIVES = frozenset(["yes", "yeah", "yep", "yup", "ok", "okay", "sure", "alright", "no", "nope", "nah"])
_NEGATION_REACH = 4


def standing_acts(message: Message, value_words: Collection[int] = ()) -> list[str]:
    """The acts whose phrases are meant as such. `withheld` is a cancel that is denied, or is about something else."""
    utterance, acts = message.utterance, []
    found = [act for act in message.acts if all(message.free[act.start : act.end])]
    in_phrases = {index for act in found for index in range(act.start, act.end)}
    content = {
        *value_words,
        *(at for at, word in enumerate(utterance.normals) if message.free[at] and is_content(word)),
    }
    content -= in_phrases
    for start, end, meaning in found:
        clause = message.clause_at(start)
        is_asked_back = meaning == "yes" and clause.asks
        # "Wrong size", "fine dining".
        is_adjective = meaning in ("yes", "no") and end == start + 1 and end in content and message.free[end]
        if is_asked_back or (is_adjective and utterance.at(start) not in _NEVER_ADJECTIVES):
            continue
        if meaning not in _STAND_ANYWHERE and not content.isdisjoint(clause.words):
            acts += ["withheld"] * (utterance.at(start) == "cancel" and not clause.asks)
            continue
        if meaning in ("cancel", "restart") and not (CONDITION - {"when"}).isdisjoint(message.left()):
            acts.append("withheld")
            continue
        message.explain(start, end)
        before = range(max(clause.start, start - _NEGATION_REACH), start)
        denials = [at for at in before if message.free[at] and at not in in_phrases and utterance.at(at) in NEGATION]
        denials += [at for at in before if utterance.normals[at : at + 2] == ["no", "need"]]
        if denials and meaning not in ("no", "hedge", "aside"):
            message.explain(denials[-1], denials[-1] + 1)
            acts += {"yes": ["no"], "cancel": ["withheld"]}.get(meaning, [])
        elif meaning != "aside":
            acts.append(meaning)
    return acts


def signal(act: Any) -> Signal:
    return Signal(act)


def feelings(acts: Collection[str]) -> tuple[Command, ...]:
    moods: list[Any] = [mood for mood in FEELINGS if mood in acts]
    return tuple(map(Feeling, moods[:1]))


def commands_for(acts: Collection[str]) -> tuple[Command, ...]:
    """The one act that outranks the others, and a feeling."""
    meant = set(acts) | ({"cancel"} if "farewell" in acts and "yes" not in acts else set())
    if not meant.isdisjoint(("withheld", "hold_on", "go_on")):
        meant.discard("cancel")
    # Only `consent` may give a yes. Here it just shows that the user is listening.
    ranked = [act for act in (*REQUESTS, "no", *PLEASANTRIES) if act in meant] or ["acknowledged"] * ("yes" in meant)
    return (*map(signal, ranked[:1]), *feelings(acts))
