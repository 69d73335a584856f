"""How strongly a message, and the question that it answers, support a claim."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from handrail.dialogue.conversation import Question
from handrail.fields.base import Clarity
from handrail.fields.utterance import PAUSES, SENTENCE_ENDS
from handrail.fields.words import CONJUNCTION, CORRECTION, INSTRUCTIONS, PLAIN, PREPOSITIONS, is_content, stem, stems_of
from handrail.graphs.graph import Graph
from handrail.understanding.claims import OPEN, Claim
from handrail.understanding.cues import Cue, Cues
from handrail.understanding.message import Message
from handrail.understanding.qualifiers import denial

# Each outweighs the next: a label beside the value, the pending question, a word of the field's question.
_LABELLED, _LED, _ASKED, _HINTED = 4.0, 3.5, 3.0, 1.5
_TOO_FAR, _TIGHT = 6, 3
_AN_ASIDE = 2
"""With more words than this unexplained beside it, a value is part of a story, and no correction."""
_PLACE_LEADS = frozenset(["to", "at", "in", "from", "near"])
_WANTS_A_NAME = frozenset(["which", "name", "who", "whom", "called", "title"])
_OWN = frozenset(["full", "1st", "last", "real", "new", "family"])
_SURE_WITHOUT_CAPITALS = 0.85


class Evidence:
    def __init__(self, message: Message, graph: Graph, question: Question, asked: Sequence[str], cues: Cues) -> None:
        self._message, self._utterance, self._graph = message, message.utterance, graph
        self._asked, self._cues = asked, cues
        self.found_cues = list(cues.find(self._utterance))
        self._confirmation = re.findall(r"\S*\d", question.text) if question.kind == "confirmation" else []
        self.is_reviewing = question.kind in ("confirmation", "change", "retry")
        self.is_correcting = question.kind == "change" or not CORRECTION.isdisjoint(self._utterance.normals)

    def score(self, claim: Claim, claims: list[Claim]) -> float:
        """0 if the words cannot be this field's value."""
        pointed = self._pointing(claim, [each for each in claims if each.kind == claim.kind])
        fit = self._fit(claim) if claim.kind == OPEN else float(claim.mention.clarity)
        if self.repeats(claim):
            return 1 + fit + pointed + _LABELLED * self._is_replaced(claim)
        is_asked = claim.name in self._asked
        is_labelled = pointed >= _ASKED and (claim.kind != OPEN or self._follows_its_label(claim, pointed))
        # The total that the confirmation names is no new value for another sum.
        if claim.kind == "money" and not is_labelled and self._utterance.quote(*claim.span) in self._confirmation:
            return 0
        if not (is_asked or is_labelled or self._stands_by_itself(claim, fit, claims)):
            return 0
        return 1 + fit + pointed + _ASKED * is_asked + (claim.current is None) + _closeness(claim)

    def repeats(self, claim: Claim) -> bool:
        if claim.kind == OPEN and claim.current is not None and claim.mention.clarity < Clarity.CLEAR:
            said, known = stems_of(claim.mention.value), stems_of(claim.current)
            return said == known or (said < known and not self.is_correcting)
        return claim.current is not None and claim.current == claim.mention.value

    def _is_replaced(self, claim: Claim) -> bool:
        return self.repeats(claim) and bool(denial(self._utterance, *claim.span))

    def _stands_by_itself(self, claim: Claim, fit: float, claims: list[Claim]) -> bool:
        """Whether a value that nobody asked for, and that no label names, is meant as one."""
        is_clear, start = claim.mention.clarity == Clarity.CLEAR, claim.mention.start
        # "My neighbour Linda recommended you."
        is_anothers = self._utterance.at(start - 2) in ("my", "our") and is_content(self._utterance.at(start - 1))
        if is_anothers and claim.kind == OPEN and self._graph.fields[claim.name].type == "name":
            return False
        if claim.kind == OPEN and claim.current is not None and self._asked and claim.span == (0, len(self._utterance)):
            return False
        if claim.current is None:
            return is_clear or (fit >= Clarity.LIKELY and claim.mention.value is not None)
        clause = self._message.clause_at(claim.mention.start).words
        rest = [self._utterance.words[at] for at in self._message.content_outside_acts() if at in clause]
        rest = [
            word for word in rest if self._cues.is_foreign(word.normal) and not self._is_claimed(word.start, claims)
        ]
        # Capitalised words are other values, yet to be read.
        is_alone = not any(word.text[0].islower() for word in rest)
        if is_clear:
            return len(rest) <= _AN_ASIDE or is_alone or self.is_correcting or self.is_reviewing
        if fit >= Clarity.LIKELY:
            return self.is_correcting or is_alone
        return self.is_correcting and not rest and (claim.kind != OPEN or self._looks_like_a_name(claim))

    def _is_claimed(self, character: int, claims: list[Claim]) -> bool:
        words = self._utterance.words
        return any(words[each.mention.start].start <= character < words[each.mention.end - 1].end for each in claims)

    def _pointing(self, claim: Claim, alike: list[Claim]) -> float:
        """How strongly the words around a value point at this field."""
        start, end = claim.span
        names = {each.name for each in alike}
        apart = [each for each in alike if each.mention.end <= start or each.mention.start >= end]
        # "Sara, not Sarah": the old value says whose the new one is.
        if any(each.name == claim.name and self._is_replaced(each) for each in apart):
            return _LABELLED
        if (
            claim.kind == OPEN
            and claim.current
            and 0 < OSA.distance(claim.mention.value.lower(), claim.current.lower()) <= 1
        ):
            return _LABELLED + 1
        others = [each for each in apart if each.mention.clarity >= claim.mention.clarity]
        distances = [(self._distance(cue, claim, others), cue) for cue in self.found_cues if cue.name in names]
        distance, cue = min(distances, key=lambda each: each[0] + 2 * (not each[1].is_label), default=(_TOO_FAR, None))
        if cue and cue.is_label and distance < (_TOO_FAR if claim.mention.clarity else _TIGHT):
            if cue.name == claim.name:
                return _LABELLED - (distance + 1) / 10
            if distance < _TIGHT:
                return 0
        lead = self._lead(claim, passing=("the", "on", "at"))
        is_led = len(names) > 1 and lead in self._cues.leads[claim.name]
        if is_led and not (lead == "to" and self.is_correcting and not others):
            return _LED
        return _HINTED if cue and cue.name == claim.name and distance < _TOO_FAR else 0

    def _lead(self, claim: Claim, passing: Sequence[str] = ("the",)) -> str:
        before = self._utterance.normals[: claim.mention.start][-3:]
        return next((word for word in reversed(before) if word not in passing), "")

    def _between(self, cue: Cue, claim: Claim) -> range:
        return (
            range(cue.end, claim.mention.start)
            if cue.end <= claim.mention.start
            else range(claim.mention.end, cue.start)
        )

    def _distance(self, cue: Cue, claim: Claim, others: list[Claim]) -> float:
        if cue.start < claim.mention.end and claim.mention.start < cue.end:
            return _TOO_FAR if claim.kind == OPEN else 0
        between = self._between(cue, claim)
        if len(between) > 2 * _TOO_FAR or any(
            each.mention.start in between or each.covers(cue.start) for each in others
        ):
            return _TOO_FAR
        return sum(_gap(self._utterance.at(index)) for index in between) + (cue.end > claim.mention.start)

    def _follows_its_label(self, claim: Claim, pointed: float) -> bool:
        """As in "the name is Lee". Nearness alone is not enough for a value that could be any words."""
        for cue in self.found_cues:
            between = [self._utterance.at(index) for index in self._between(cue, claim)]
            is_linked = cue.end <= claim.mention.start or "is" in between
            is_linked &= not any(is_content(word) or word in PAUSES - {":"} for word in between)
            # "The shop's name" is not the name that is asked for.
            owner = self._utterance.at(cue.start - 1)
            is_anothers = is_content(owner) and owner not in _OWN and stem(owner) not in self._cues.stems[claim.name]
            if (
                cue.name == claim.name
                and cue.is_label
                and is_linked
                and not is_anothers
                and not claim.covers(cue.start)
            ):
                return True
        return claim.mention.clarity == Clarity.CLEAR or (
            (pointed == _LED or pointed >= _LABELLED) and self._looks_like_a_name(claim)
        )

    def _tagged(self, claim: Claim) -> tuple[str, float]:
        start, end = claim.span
        names = [name for name in self._message.senses.proper_names() if name.start < end and start < name.end]
        longest = max(names, key=lambda name: name.end - name.start, default=None)
        return (longest.kind, longest.confidence) if longest else ("", 0)

    def _looks_like_a_name(self, claim: Claim) -> bool:
        """Unasked, it takes capitals, or a tagger that is sure of someone who writes without them."""
        words, (_, confidence) = self._utterance.words[slice(*claim.span)], self._tagged(claim)
        if words[0].text[0].isdigit() or any(word.text[0].isupper() for word in words):
            return confidence > 0 or len(words) > 1
        is_in_a_sentence = len(self._utterance) > len(words) + 1
        return is_in_a_sentence and self._utterance.text[1:].islower() and confidence > _SURE_WITHOUT_CAPITALS

    def _fit(self, claim: Claim) -> float:
        """How well a name suits an open field, on the scale of clarity."""
        if claim.mention.clarity == Clarity.CLEAR or not self._looks_like_a_name(claim):
            return claim.mention.clarity * 0.9
        (kind, confidence), lead = self._tagged(claim), self._lead(claim)
        asking, tagged = self._cues.question_words[claim.name], 1.5 * claim.mention.clarity
        match self._graph.fields[claim.name].type:
            case "name":
                return 1.5 if lead in asking & PREPOSITIONS else tagged - 0.6 * (lead in ("at", "in"))
            case "city":
                follows_a_value = lead == "," and not self._message.free[claim.mention.start - 2]
                is_placed = lead == "in" or (
                    kind != "person" and (follows_a_value or lead in self._cues.leads[claim.name])
                )
                return tagged + 1.5 * is_placed
            case _ if "where" in asking:
                is_address = self._utterance.at(claim.mention.start)[0].isdigit()
                return 1.2 * (lead in _PLACE_LEADS or is_address) + 0.2 * (kind == "thing")
            case _ if not asking.isdisjoint(_WANTS_A_NAME):
                is_told = (
                    not INSTRUCTIONS.isdisjoint(self._utterance.normals[: claim.mention.start][-3:])
                    and lead not in PREPOSITIONS
                )
                return 1.2 * is_told + 1.1 * (confidence > 0.5 and kind != "city" and lead != "in")
        return 0


def _gap(word: str) -> float:
    return 4 if word in SENTENCE_ENDS else 2.5 if word == "," or word in CONJUNCTION else 0.5 if word in PLAIN else 1


def _closeness(claim: Claim) -> float:
    """With nothing else to go by, a correction is to the value that it is nearest to."""
    if claim.kind not in ("date", "time", "integer", "number") or claim.current is None or claim.mention.value is None:
        return 0
    old, new = (float(str(each).replace("-", "").replace(":", "")) for each in (claim.current, claim.mention.value))
    return 0.1 / (1 + abs(old - new))
