"""A message while it is being read: which words are explained so far, and how it falls into clauses."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from handrail.fields.phrases import Found, PhraseBook, english
from handrail.fields.spelling import respelled
from handrail.fields.utterance import PAUSES, SENTENCE_ENDS, Utterance
from handrail.fields.words import AUXILIARY, CONJUNCTION, FILLER, QUESTION, SUBJECTS, is_content
from handrail.understanding.gist import ACT_PHRASES
from handrail.understanding.senses import MessageSenses

_INQUIRIES = PhraseBook({"inquiry": english("words")["inquiries"]})
_OFTEN_MISTYPED = (
    "perfect",
    "correct",
    "confirm",
    "cancel",
    "thanks",
    "repeat",
    "absolutely",
    "definitely",
    "operator",
)
_BEFORE_AN_OPENER = CONJUNCTION | FILLER | {"in", "about"}
_REQUEST_VERBS = frozenset(["can", "could", "would", "will", "may", "shall", "should"])
_ENDS_A_CLAUSE = frozenset(["yes", "no", "thanks", "greeting", "aside"])


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    end: int
    asks: str | None
    """The word that makes it a question, or "?" if only its mark does."""
    asks_for_information: bool
    """It opens with what, how or the like, and suggests nothing as "how about" does."""
    is_inquiry: bool
    """In any form it asks to be told something, and not for something to be done."""

    @property
    def words(self) -> range:
        return range(self.start, self.end)


class Message:
    def __init__(self, utterance: Utterance, senses: MessageSenses) -> None:
        self.utterance, self.senses = utterance, senses
        self.acts: list[Found] = list(ACT_PHRASES.find(respelled(utterance, _OFTEN_MISTYPED, senses)))
        self.free = [True] * len(utterance)

    def afresh(self) -> "Message":
        return Message(self.utterance, self.senses)

    def explain(self, start: int, end: int) -> None:
        self.free[start:end] = [False] * (end - start)

    def left(self, words: range | None = None) -> list[str]:
        """The words that nothing has explained."""
        normals = self.utterance.normals
        return [normals[index] for index in (range(len(normals)) if words is None else words) if self.free[index]]

    @cached_property
    def _content(self) -> list[int]:
        inside = {index for act in self.acts for index in range(act.start, act.end)}
        return [index for index, word in enumerate(self.utterance.normals) if is_content(word) and index not in inside]

    def content_outside_acts(self) -> list[int]:
        return [index for index in self._content if self.free[index]]

    @cached_property
    def clauses(self) -> list[Clause]:
        utterance = self.utterance
        inside = {index for act in self.acts for index in range(act.start + 1, act.end)}
        cuts = {
            at for at, word in enumerate(utterance.normals) if word in CONJUNCTION or utterance.at(at - 1) in PAUSES
        }
        # Speech comes without punctuation: "yes how much is it".
        cuts |= {act.end for act in self.acts if act.meaning in _ENDS_A_CLAUSE and _opens_question(utterance, act.end)}
        clauses: list[Clause] = []
        for start, end in pairwise(sorted({0, len(utterance)} | cuts - inside)):
            clause = _clause(utterance, start, end)
            # "Tell me the price and the address" is one inquiry.
            goes_on = utterance.at(start) == "and" and utterance.at(start - 1) not in SENTENCE_ENDS
            is_fragment = clause.asks in (None, "?") and utterance.at(start + 1) not in ("i", "we", "please", "make")
            if clauses and clauses[-1].is_inquiry and goes_on and is_fragment:
                clauses[-1] = replace(clauses[-1], end=end)
            else:
                clauses.append(clause)
        return clauses

    def clause_at(self, index: int) -> Clause:
        return self.clauses[bisect_right(self.clauses, index, key=lambda clause: clause.end)]


def _clause(utterance: Utterance, start: int, end: int) -> Clause:
    opener = next((at for at in range(start, end) if utterance.at(at) not in _BEFORE_AN_OPENER), start)
    word, after = utterance.at(opener), utterance.at(opener + 1)
    asks = word if _opens_question(utterance, opener) else "?" if utterance.at(end - 1) == "?" else None
    for_information = asks in QUESTION and after not in ("about", "if")
    is_yes_or_no = asks in AUXILIARY and not (asks in _REQUEST_VERBS and after in ("you", "we", "i"))
    is_indirect = any(_INQUIRIES.starting_at(utterance, at) for at in range(start, end))
    return Clause(start, end, asks, for_information, for_information or is_yes_or_no or is_indirect)


def _opens_question(utterance: Utterance, index: int) -> bool:
    word, after = utterance.at(index), utterance.at(index + 1)
    if word in QUESTION:
        # "A house, where three can sleep" asks nothing.
        is_relative = word in ("when", "where") and after not in AUXILIARY and after not in PAUSES and bool(after)
        return (word, after) != ("why", "not") and not is_relative
    is_order = word in ("do", "dont") and after in ("it", "that", "this")
    return word in AUXILIARY and not is_order and (after in SUBJECTS or word in ("is", "are", "does", "did"))
