"""Words around a value that take it back ("not Monday") or leave it open ("after Monday")."""

from handrail.fields.phrases import PhraseBook, english
from handrail.fields.utterance import Utterance
from handrail.fields.words import DENIAL_BRIDGE, DENIAL_TAILS, NEGATION, is_content
from handrail.understanding.message import Message

_DENIAL_LEADS, _BOUND_LEADS, _BOUND_TAILS = (
    PhraseBook({kind: english("words")[kind]}) for kind in ("denial_leads", "bound_leads", "bound_tails")
)
_ABSENT = frozenset(["away", "busy", "unavailable", "working"])
_CONDITIONS = frozenset(["if", "unless", "provided", "providing", "assuming"])
_LONGEST_BRIDGE = 4

Span = tuple[int, int]


def _lead(book: PhraseBook, utterance: Utterance, end: int) -> int | None:
    starts = range(max(0, end - 3), end)
    return next((start for start in starts if (found := book.starting_at(utterance, start)) and found.end == end), None)


def denial(utterance: Utterance, start: int, end: int) -> Span | None:
    """The value together with the words that deny it."""
    index = start
    while True:
        word = utterance.at(index - 1)
        if (lead := _lead(_DENIAL_LEADS, utterance, index)) is not None:
            return lead, end
        # A "no" answers the question, unless it is in mid-sentence and right before the value.
        is_denial = word in NEGATION | _ABSENT and (
            word != "no" or (index == start and utterance.at(index - 2).isalpha())
        )
        if is_denial and utterance.at(index - 2) != "why":
            return index - 1, end
        if word not in DENIAL_BRIDGE or start - index >= _LONGEST_BRIDGE:
            break
        index -= 1
    has_verb = utterance.at(end) in ("is", "are", "was", "will", "would", "does")
    after = utterance.at(end + has_verb)
    if (after in NEGATION and (has_verb or after.endswith("nt"))) or (has_verb and after in DENIAL_TAILS):
        return start, min(end + has_verb + 2, len(utterance))
    return None


def bound(utterance: Utterance, start: int, end: int) -> Span | None:
    """The value together with the words that make it a limit, and not the value wanted."""
    if (lead := _lead(_BOUND_LEADS, utterance, start - (utterance.at(start - 1) == "the"))) is not None:
        return lead, end
    tail = _BOUND_TAILS.starting_at(utterance, end)
    return (start, tail.end) if tail else None


def is_conditional(message: Message, clause: range, end: int) -> bool:
    """Whether a condition follows the value: "Friday, if it is dry"."""
    sentence_end = next(
        (at for at in range(clause.stop - 1, len(message.utterance)) if message.utterance.at(at) in ".?"), None
    )
    after = message.left(range(end, sentence_end or len(message.utterance)))
    at = next((at for at, word in enumerate(after[:3]) if word in _CONDITIONS), None)
    return at is not None and any(is_content(word) and word not in ("available", "free", "open") for word in after[at:])
