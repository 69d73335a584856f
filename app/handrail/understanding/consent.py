"""Whether a message is a plain, unconditional yes. Every word must be accounted for, because a yes lets a write go."""

from typing import Literal

from handrail.fields.words import (
    ASSENT,
    CONDITION,
    CONTRAST,
    CORRECTION,
    FUNCTION,
    NEGATION,
    OFFSET,
    QUESTION,
    content_stems,
    stem,
)
from handrail.understanding.gist import Gist
from handrail.understanding.message import Clause, Message

Consent = Literal["yes", "no", "qualified", "absent"]

_HARMLESS_ACTS = frozenset(["yes", "thanks", "greeting", "farewell", "urgent", "worried", "small_talk"])
_RESERVATIONS = NEGATION | CONDITION | CONTRAST | OFFSET | (CORRECTION - {"make", "correct", "should", "meant", "mean"})
_REQUESTS = frozenset(["can", "could", "would", "will", "may", "shall", "?"])
_BEFORE_AN_INDIRECT_QUESTION = frozenset(
    ["know", "me", "us", "ask", "see", "wondering", "wonder", "out", "curious", "and", "also"]
)
_SURE_OF_YES, _SURE_OF_NO = 0.55, 0.4


def consent(
    message: Message, acts: list[str], question: str, gist: Gist, known: frozenset[str]
) -> tuple[Consent, bool]:
    """The verdict, and whether a question came with it. `known` holds the stems of the task itself."""
    if "no" in acts:
        return ("qualified" if "yes" in acts else "no"), False
    kinds = {_kind(message, clause, content_stems(question) | known, gist, "yes" in acts) for clause in message.clauses}
    if "yes" not in acts and "yes" not in kinds:
        return ("no" if "no" in kinds else "absent"), "question" in kinds
    is_plain = _HARMLESS_ACTS.issuperset(acts) and kinds <= {"nothing", "yes", "question"}
    return ("yes" if is_plain else "qualified"), "question" in kinds


def _kind(message: Message, clause: Clause, echoed: frozenset[str], gist: Gist, follows_yes: bool) -> str:
    utterance = message.utterance
    left = [at for at in clause.words if message.free[at] and not utterance.words[at].is_mark]
    words = [utterance.at(at) for at in left]
    if any(word in CONTRAST for word in words) or any(
        message.free[at] and ord(utterance.at(at)[0]) > 0x2600 for at in clause.words
    ):
        return "other"
    if not clause.asks and all(
        (word in FUNCTION and word not in _RESERVATIONS | {"or", "as"}) or word in ASSENT for word in words
    ):
        return "nothing"
    if not words:
        return "nothing"
    meaning = gist.of(message.senses.vector(clause.start, clause.end))
    opens_information = clause.asks is not None and clause.asks not in _REQUESTS
    if opens_information:
        suggests = clause.asks in QUESTION and words[1:2] in (["about"], ["if"])
        is_wish = (
            meaning.act in ("amend", "cancel", "go_back", "restart", "repeat", "person", "no") and meaning.score > 0.4
        )
        return "other" if suggests or is_wish or "instead" in words else "question"
    reservations = [
        at
        for at in left
        if (utterance.at(at) in _RESERVATIONS or utterance.at(at)[0].isdigit())
        and not (utterance.at(at) in ("if", "whether", "when") and utterance.at(at - 1) in _BEFORE_AN_INDIRECT_QUESTION)
    ]
    if reservations:
        return "no" if meaning.act == "no" and meaning.score > _SURE_OF_NO else "other"
    if meaning.act == "question":
        return "question"
    repeats_question = all(
        word in FUNCTION or word in ASSENT or stem(word) in echoed or word == "make" for word in words
    )
    if follows_yes:
        return "yes" if repeats_question or meaning.act in ("yes", "thanks", "greeting") else "other"
    if meaning.act == "yes" and not clause.asks and meaning.score > (0.3 if repeats_question else _SURE_OF_YES):
        return "yes"
    return "no" if meaning.act == "no" and meaning.score > _SURE_OF_NO else "other"
