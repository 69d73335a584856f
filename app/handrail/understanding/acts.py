"""What a message does besides giving values, as far as known phrases tell."""

from handrail.fields.words import NEGATION, is_content
from handrail.understanding.message import Message

FEELINGS = ("urgent", "frustrated", "worried")
_STAND_ANYWHERE = frozenset(["yes", "no", "hedge", "aside", "greeting", "thanks", *FEELINGS])
_NEGATION_REACH = 4


def standing_acts(message: Message, value_words: set[int]) -> list[str]:
    """The acts whose phrases are meant as such. `withheld` is a cancel that is denied, or is about something else."""
    utterance, acts = message.utterance, []
    found = [act for act in message.acts if all(message.free[act.start : act.end])]
    in_phrases = {index for act in found for index in range(act.start, act.end)}
    for start, end, meaning in found:
        clause = message.clause_at(start)
        before = range(max(clause.start, start - _NEGATION_REACH), start)
        denials = [at for at in before if message.free[at] and at not in in_phrases and utterance.at(at) in NEGATION]
        is_crowded = any(
            at in value_words or (message.free[at] and at not in in_phrases and is_content(utterance.at(at)))
            for at in clause.words
        )
        if meaning == "yes" and clause.asks and (clause.asks != "?" or len(message.clauses) == 1):
            continue
        if meaning not in _STAND_ANYWHERE and is_crowded:
            acts += ["withheld"] * (meaning == "cancel" and not clause.asks)
            continue
        message.explain(start, end)
        if denials and meaning not in ("no", "hedge", "aside"):
            message.explain(denials[-1], denials[-1] + 1)
            acts += {"yes": ["no"], "cancel": ["withheld"]}.get(meaning, [])
        elif meaning != "aside":
            acts.append(meaning)
    return acts
