"""A message while it is being read: which words are explained so far, and how it falls into clauses."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from handrail.fields.phrases import Found
from handrail.fields.utterance import PAUSES, SENTENCE_ENDS, Utterance
from handrail.fields.words import AUXILIARY, CONJUNCTION, FILLER, QUESTION, is_content
from handrail.understanding.gist import ACT_PHRASES
from handrail.understanding.senses import MessageSenses

_SUBJECTS = frozenset("i you we they he she it that this there the their your my a an".split())


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    end: int
    asks: str | None
    """The word that makes it a question, or "?" if only its mark does."""

    @property
    def words(self) -> range:
        return range(self.start, self.end)


class Message:
    def __init__(self, utterance: Utterance, senses: MessageSenses) -> None:
        self.utterance, self.senses = utterance, senses
        self.acts: list[Found] = list(ACT_PHRASES.find(utterance))
        self.free = [True] * len(utterance)

    def explain(self, start: int, end: int) -> None:
        self.free[start:end] = [False] * (end - start)

    def left(self, words: range | None = None) -> list[str]:
        """The words that nothing has explained."""
        normals = self.utterance.normals
        return [normals[index] for index in (range(len(normals)) if words is None else words) if self.free[index]]

    def content_outside_acts(self) -> list[int]:
        inside = {index for act in self.acts for index in range(act.start, act.end)}
        return [
            index
            for index, word in enumerate(self.utterance.normals)
            if self.free[index] and is_content(word) and index not in inside
        ]

    @cached_property
    def clauses(self) -> list[Clause]:
        utterance = self.utterance
        inside = {index for act in self.acts for index in range(act.start + 1, act.end)}
        act_ends = {act.end for act in self.acts if act.meaning in ("yes", "no", "thanks", "greeting", "aside")}
        cuts = [
            index
            for index, word in enumerate(utterance.normals)
            if index not in inside
            and (
                word in CONJUNCTION
                or utterance.at(index - 1) in PAUSES
                or (index in act_ends and _opens_question(utterance, index))
            )
        ]
        clauses: list[Clause] = []
        for start, end in pairwise(sorted({0, *cuts, len(utterance)})):
            opener = next(
                (at for at in range(start, end) if utterance.at(at) not in CONJUNCTION | FILLER | {"in", "about"}),
                start,
            )
            asks = utterance.at(opener) if _opens_question(utterance, opener) else None
            last = clauses[-1] if clauses else None
            # "What is the price and the address?" is one question.
            if (
                last
                and last.asks
                and not asks
                and utterance.at(start - 1) not in SENTENCE_ENDS
                and utterance.at(start) in ("and", "or")
            ):
                clauses[-1] = Clause(last.start, end, last.asks)
            else:
                clauses.append(Clause(start, end, asks or ("?" if utterance.at(end - 1) == "?" else None)))
        return clauses

    def clause_at(self, index: int) -> Clause:
        return next(clause for clause in self.clauses if index < clause.end)


def _opens_question(utterance: Utterance, index: int) -> bool:
    word, after = utterance.at(index), utterance.at(index + 1)
    if word in QUESTION:
        return (word, after) != ("why", "not")
    is_order = word in ("do", "dont") and after in ("it", "that", "this")
    return word in AUXILIARY and not is_order and (after in _SUBJECTS or word in ("is", "are", "does"))
