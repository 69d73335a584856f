"""Which words are a value for which field. The types propose; the question, the labels and the state decide."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from handrail.dialogue.commands import Change, Command, Pick, SetValue, Unclear
from handrail.dialogue.scene import Variables
from handrail.fields.base import Clarity, Context, FieldSpec, Mention
from handrail.fields.utterance import PAUSES, SENTENCE_ENDS
from handrail.fields.words import CONJUNCTION, CORRECTION, FILLER, FUNCTION, WRONG, content_stems, is_content
from handrail.understanding.cues import Cue, Cues
from handrail.understanding.message import Message
from handrail.understanding.options import find_option
from handrail.understanding.qualifiers import bound, denial
from handrail.understanding.situation import Situation

_CHOICE = FieldSpec(type="choose")
_FARTHEST_CUE = 6
_LINKS = frozenset(["is", "to", ":", "=", "be", "was", "as"])
_PLACE_LEADS = frozenset(["to", "at", "in", "from", "near"])
_TITLE_LEADS = frozenset(["called", "named", "titled"])


class Taken(NamedTuple):
    start: int
    end: int
    command: Command | None
    """None where the words only repeat, or deny, what is known."""


@dataclass(slots=True)
class _Claim:
    name: str
    kind: str
    mention: Mention
    score: float = 0

    @property
    def span(self) -> tuple[int, int]:
        return self.mention.start, self.mention.end


class ValueReader:
    def __init__(self, message: Message, situation: Situation, variables: Variables, cues: Cues) -> None:
        self._message, self._utterance, self._cues = message, message.utterance, cues
        self._variables, self._graph, self._values = variables, variables.graph, variables.run.values
        self._now, self._asked = variables.now, situation.asked
        self._found_cues = list(cues.find(self._utterance))
        self._is_reviewing = situation.question.kind in ("confirmation", "change", "retry")
        self._is_asked_to_change = situation.question.kind == "change"
        self._is_correcting = self._is_asked_to_change or not CORRECTION.isdisjoint(self._utterance.normals)
        self._open = [name for name in self._graph.fields if self._graph.type_of(name).open_ended]
        self.doubted = False
        """Whether something that looked like a value was passed over."""

    def read(self) -> list[Taken]:
        fields = [name for name in self._graph.fields if name not in self._open]
        # Dates and times go first: "for 4 tomorrow" is a count only because "tomorrow" is a day.
        fields.sort(key=lambda name: self._graph.fields[name].type not in ("date", "time"))
        labelled = self._take(list(self._labelled_texts()))
        claims = [*self._typed_claims(fields), *self._option_claims()]
        taken = [*labelled, *self._take([claim for claim in claims if not self._is_part_of_a_name(claim)])]
        if self._may_hold_a_name():
            taken += self._take(
                list(self._typed_claims([name for name in self._open if not self._graph.fields[name].verbatim]))
            )
        return [*taken, *self._named_as_wrong(taken)]

    def guess(self) -> list[Taken]:
        """The asked field's last, costliest reading of an answer that nothing else explained."""
        for name in self._asked:
            if name in self._graph.fields:
                for mention in self._graph.type_of(name).guess(
                    self._utterance, self._context(name, self._message.free)
                ):
                    self._message.explain(mention.start, mention.end)
                    return [Taken(mention.start, mention.end, self._command(name, mention))]
        return []

    def _context(self, name: str, free: list[bool]) -> Context:
        field = self._graph.fields.get(name, _CHOICE)
        siblings = [each for each, other in self._graph.fields.items() if other.type == field.type]
        earlier = siblings[: siblings.index(name)] if name in siblings else []
        nearby = next((self._values[each] for each in reversed(earlier) if each in self._values), None)
        current = self._values.get(name) if name in self._graph.fields else None
        locale, senses = self._graph.locale, self._message.senses
        return Context(
            field, self._now, locale, name in self._asked, free, senses, self._cues.stems[name], nearby, current
        )

    def _typed_claims(self, names: list[str]) -> Iterator[_Claim]:
        free = self._message.free.copy()
        for name in names:
            field = self._graph.fields[name]
            # Two choices, or two booleans, each have words of their own and are not interchangeable.
            kind = name if field.type in ("choice", "boolean") else "open" if name in self._open else field.type
            for mention in list(self._graph.type_of(name).find(self._utterance, self._context(name, free))):
                yield _Claim(name, kind, mention)
                if mention.clarity == Clarity.CLEAR and name not in self._open:
                    free[mention.start : mention.end] = [False] * (mention.end - mention.start)

    def _option_claims(self) -> Iterator[_Claim]:
        for name, step in self._graph.choices.items():
            if name in self._asked or name in self._values:
                offers = self._variables.offers(step)
                if offers and (
                    mention := find_option(self._utterance, offers, self._context(name, self._message.free))
                ):
                    yield _Claim(name, name, mention)

    def _may_hold_a_name(self) -> bool:
        if not self._open:
            return False
        left = [self._utterance.at(index) for index in self._message.content_outside_acts()]
        if any(name in self._asked for name in self._open):
            return bool(left) or not self._message.acts
        return any(map(self._cues.is_foreign, left)) and (
            self._is_correcting
            or self._is_reviewing
            or bool(self._found_cues)
            or any(name not in self._values for name in self._open)
        )

    def _is_part_of_a_name(self, claim: _Claim) -> bool:
        """As in "Ruby Tuesday" and "Pier 39", when a name is what was asked for."""
        start, end = claim.span
        if (
            not any(name in self._asked for name in self._open)
            or end - start == len(self._utterance)
            or claim.kind == "phone"
        ):
            return False
        names = self._message.senses.proper_names()
        return any(name.start <= start and end <= name.end and name.end - name.start > end - start for name in names)

    def _labelled_texts(self) -> Iterator[_Claim]:
        """In "change the note to ...", all that follows is the value, whatever it looks like."""
        utterance = self._utterance
        for cue in self._found_cues:
            field = self._graph.fields.get(cue.name)
            link = next((at for at in (cue.end, cue.end + 1) if utterance.at(at) in _LINKS), None)
            if not (field and field.type == "text" and cue.is_label and link) or (
                link > cue.end and is_content(utterance.at(cue.end))
            ):
                continue
            is_order = (
                not CORRECTION.isdisjoint(utterance.normals[max(0, cue.start - 3) : cue.start])
                and utterance.at(link) == "to"
            )
            if self._message.clause_at(cue.start).asks not in (None, "?", "can", "could") or not (
                is_order or field.verbatim
            ):
                continue
            start, end = link + 1, len(utterance)
            later = [
                each.start
                for each in self._found_cues
                if each.start > start and each.is_label and each.name != cue.name
            ]
            end = next(
                (at for at in range(start, end) if later and utterance.at(at) == "and" and 0 < later[0] - at <= 3), end
            )
            while end > start and (
                utterance.at(end - 1) in PAUSES or utterance.words[end - 1].text in ("please", "instead", "thanks")
            ):
                end -= 1
            if any(is_content(word) and word not in WRONG for word in utterance.normals[start:end]):
                yield _Claim(cue.name, "open", Mention(start, end, utterance.quote(start, end)))

    def _take(self, claims: list[_Claim]) -> list[Taken]:
        free, acts = self._message.free, [act for act in self._message.acts if act.end - act.start > 1]
        for claim in claims:
            claim.score = self._score(claim, claims)
        claims = [claim for claim in claims if claim.score > 0 and all(free[slice(*claim.span)])]
        claims = [
            each
            for each in claims
            if not any(
                act.start <= each.span[0]
                and each.span[1] <= act.end
                and act.end - act.start > each.span[1] - each.span[0]
                for act in acts
            )
        ]
        # First, what each run of words is. Then, among fields of that type, whose it is.
        kept: list[_Claim] = []
        for claim in sorted(claims, key=_precedence):
            if all(free[slice(*claim.span)]):
                self._message.explain(*claim.span)
                kept += [each for each in claims if each.kind == claim.kind and each.span == claim.span]
        taken, owned, seen = [], defaultdict[str, list[_Claim]](list), set()
        for is_rival in (False, True):
            for claim in sorted(kept, key=lambda each: (-each.score, each.span)):
                if claim.span in seen or (claim.name in owned and not is_rival):
                    continue
                if (
                    claim.name in owned
                    or claim.name not in self._values
                    or self._is_best_for_its_words(claim, kept)
                    or is_rival
                ):
                    seen.add(claim.span)
                    if denied := self._denial(claim):
                        self._message.explain(*denied)
                        is_current = self._values.get(claim.name) == claim.mention.value and claim.name in self._values
                        taken.append((claim.name, Taken(*denied, Change(claim.name) if is_current else None)))
                    else:
                        owned[claim.name].append(claim)
        denials = [each if name not in owned else each._replace(command=None) for name, each in taken]
        return [*denials, *(each for name, rivals in owned.items() for each in self._settle(name, rivals))]

    def _denial(self, claim: _Claim) -> tuple[int, int] | None:
        field = self._graph.fields.get(claim.name)
        return denial(self._utterance, *claim.span) if field and field.type != "boolean" else None

    def _is_best_for_its_words(self, claim: _Claim, claims: list[_Claim]) -> bool:
        return all(claim.score >= other.score - 1 for other in claims if other.span == claim.span)

    def _score(self, claim: _Claim, claims: list[_Claim]) -> float:
        """0 if the words cannot be this field's value."""
        name, mention = claim.name, claim.mention
        is_asked, is_empty = name in self._asked, name not in self._values
        pointed = self._pointing(claim, claims)
        fit = self._fit(claim) if claim.kind == "open" else float(mention.clarity)
        if self._repeats(claim):
            return 1 + fit + pointed
        if is_asked or pointed >= 3:
            is_allowed = True
        elif is_empty:
            is_allowed = fit >= Clarity.LIKELY and (mention.value is not None or mention.clarity == Clarity.CLEAR)
        else:
            is_alone = self._is_alone(claim, claims)
            is_invited = self._is_correcting or (self._is_reviewing and is_alone)
            is_allowed = (is_invited and (fit >= Clarity.LIKELY or is_alone)) or (
                mention.clarity == Clarity.CLEAR and (is_alone or self._is_reviewing)
            )
            self.doubted |= not is_allowed and mention.clarity == Clarity.CLEAR
        return is_allowed * (1 + fit + pointed + 3 * is_asked + is_empty + self._closeness(claim))

    def _is_alone(self, claim: _Claim, claims: list[_Claim]) -> bool:
        """Whether its clause says nothing but values."""
        clause = self._message.clause_at(claim.mention.start)
        rest = [
            at
            for at in self._message.content_outside_acts()
            if at in clause.words and not any(each.span[0] <= at < each.span[1] for each in claims)
        ]
        return not any(self._cues.is_foreign(self._utterance.at(at)) for at in rest)

    def _closeness(self, claim: _Claim) -> float:
        """With nothing else to go by, a correction is to the value that it is nearest to."""
        current, value = self._values.get(claim.name), claim.mention.value
        if claim.kind not in ("date", "time", "integer", "number") or current is None or value is None:
            return 0
        first, second = (float(str(each).replace("-", "").replace(":", "")) for each in (current, value))
        return 0.1 / (1 + abs(first - second))

    def _repeats(self, claim: _Claim) -> bool:
        current, value = self._values.get(claim.name), claim.mention.value
        if (
            claim.kind == "open"
            and current is not None
            and claim.mention.clarity < Clarity.CLEAR
            and not self._is_correcting
        ):
            return content_stems(str(value)) <= content_stems(current)
        return current is not None and current == value

    def _fit(self, claim: _Claim) -> float:
        """How well a name suits an open field, on the scale of clarity."""
        mention, field, utterance = claim.mention, self._graph.fields[claim.name], self._utterance
        if mention.clarity == Clarity.CLEAR:
            return 2
        names = [
            name
            for name in self._message.senses.proper_names()
            if name.start < mention.end and mention.start < name.end
        ]
        kind = max(names, key=lambda name: name.end - name.start).kind if names else "thing"
        lead = utterance.at(mention.start - 1 - (utterance.at(mention.start - 1) == "the"))
        if field.type != "text":
            is_placed = field.type == "city" and (
                lead == "in" or (lead == "," and kind != "person" and not self._message.free[mention.start - 2])
            )
            is_placed |= field.type == "city" and kind != "person" and lead in self._cues.sides.get(claim.name, ())
            return mention.clarity * 1.5 + is_placed * 1.5 - 0.5 * (field.type == "name" and lead in ("at", "in"))
        words = self._cues.question_words[claim.name]
        if "where" in words:
            return 1.2 * (lead in _PLACE_LEADS or utterance.at(mention.start)[0].isdigit()) + 0.2 * (kind == "thing")
        wants_a_name = not words.isdisjoint(("which", "name", "who", "whom", "called", "title"))
        is_sure = any(name.confidence > 0.5 for name in names)
        return wants_a_name * (1.2 * (lead in _TITLE_LEADS) + 1.1 * (is_sure and kind != "city" and lead != "in"))

    def _pointing(self, claim: _Claim, claims: list[_Claim]) -> float:
        """How strongly the words around a value point at this field: 4 for its label, less for a hint."""
        utterance, (start, end) = self._utterance, claim.span
        siblings = {each.name for each in claims if each.kind == claim.kind}
        others = [
            each.span
            for each in claims
            if each.kind == claim.kind
            and (each.span[1] <= start or each.span[0] >= end)
            and each.mention.clarity >= claim.mention.clarity
        ]
        distances = [(self._distance(cue, claim, others), cue) for cue in self._found_cues if cue.name in siblings]
        distance, cue = min(
            distances, key=lambda each: each[0] + 2 * (not each[1].is_label), default=(_FARTHEST_CUE, None)
        )
        strength = 0.0
        if cue and cue.name == claim.name and distance < _FARTHEST_CUE:
            is_tight = distance < 3 or claim.mention.clarity > Clarity.BARE
            strength = (4 if is_tight else 2) - distance / 10 if cue.is_label else 1.5
        leads = [word for word in utterance.normals[max(0, start - 3) : start] if word not in ("the", "on", "at")][-1:]
        is_led = len(siblings) > 1 and not (
            self._cues.sides.get(claim.name, frozenset()) | self._cues.particles[claim.name]
        ).isdisjoint(leads)
        follows_change = leads == ["to"] and self._is_correcting and not others
        return max(
            strength,
            3.5
            * (
                is_led and not follows_change and not (cue and cue.is_label and distance < 3 and cue.name != claim.name)
            ),
        )

    def _distance(self, cue: Cue, claim: _Claim, others: list[tuple[int, int]]) -> float:
        start, end = claim.span
        if cue.start < end and start < cue.end:
            return _FARTHEST_CUE if claim.kind == "open" else 0
        between = range(cue.end, start) if cue.end <= start else range(end, cue.start)
        if any(other[0] in between for other in others):
            return _FARTHEST_CUE
        words = [self._utterance.at(index) for index in between]
        weights = (
            4
            if word in SENTENCE_ENDS
            else 2.5
            if word == "," or word in CONJUNCTION
            else 0.5
            if word in FUNCTION or word in FILLER
            else 1
            for word in words
        )
        return sum(weights) + (cue.end > start)

    def _settle(self, name: str, rivals: list[_Claim]) -> Iterator[Taken]:
        """One field's command, from all the words that were given to it."""
        best = rivals[0]
        rivals = sorted(
            (each for each in rivals if each.score > best.score - 1 or self._is_joined_by(best, each, "or")),
            key=lambda each: each.span,
        )
        start, end = rivals[0].span[0], rivals[-1].span[1]
        news = [each for each in rivals if not self._repeats(each)]
        if not news:
            yield Taken(start, end, None)
            return
        mention = news[-1].mention
        values = list(dict.fromkeys(each.mention.value for each in news if each.mention.value is not None))
        between = self._utterance.normals[news[0].span[1] : news[-1].span[0]]
        is_moved = self._is_correcting and between[-1:] == ["to"]
        if len(values) > 1 and CORRECTION.isdisjoint(between) and not is_moved:
            if best.kind == "open" and "or" not in between:
                mention = best.mention
            elif name not in self._asked and name not in self._values:
                self.doubted = True
                return
            else:
                mention = Mention(start, end, None, doubt="ambiguous", candidates=values[:4])
        elif mention.value is None and values:
            mention = next(each.mention for each in news if each.mention.value is not None)
        if (
            mention.value is not None
            and best.kind != "open"
            and (limit := bound(self._utterance, mention.start, mention.end))
        ):
            self._message.explain(*limit)
            mention = replace(
                mention,
                doubt="vague" if best.kind == "date" else "unsure",
                candidates=[] if best.kind == "date" else [mention.value],
            )
        yield Taken(start, end, self._command(name, mention))

    def _is_joined_by(self, first: _Claim, second: _Claim, word: str) -> bool:
        low, high = sorted((first.span, second.span))
        return word in self._utterance.normals[low[1] : high[0]][:2]

    def _command(self, name: str, mention: Mention) -> Command:
        if mention.doubt:
            candidates: tuple[Any, ...] = tuple(mention.candidates) if name in self._graph.fields else ()
            return Unclear(name, mention.doubt, candidates)
        return (
            SetValue(name, mention.value, mention.guessed) if name in self._graph.fields else Pick(name, mention.value)
        )

    def _named_as_wrong(self, taken: list[Taken]) -> Iterator[Taken]:
        """A label without a new value: "the date is wrong", or just "the date" when asked what to change."""
        given = {getattr(each.command, "name", None) for each in taken}
        for cue in self._found_cues:
            if not cue.is_label or not all(self._message.free[cue.start : cue.end]):
                continue
            self._message.explain(cue.start, cue.end)
            clause = self._message.clause_at(cue.start)
            words = self._message.left(clause.words)
            has_value = any(each.start < clause.end and clause.start < each.end for each in taken)
            is_wrong = (
                not WRONG.isdisjoint(words)
                or not {"not", "isnt", "arent"}.isdisjoint(words)
                or self._is_asked_to_change
            )
            is_kept = not {"dont", "no"}.isdisjoint(words[:4]) and "change" in words[1:] and words[0] != "no"
            if (
                is_wrong
                and not is_kept
                and not has_value
                and cue.name in self._values
                and cue.name not in given
                and clause.asks not in ("what", "why", "whats")
            ):
                given.add(cue.name)
                self._message.explain(clause.start, clause.end)
                yield Taken(clause.start, clause.end, Change(cue.name))


def _precedence(claim: _Claim) -> tuple[float, ...]:
    length = claim.mention.end - claim.mention.start
    if claim.kind == "open":
        return (-claim.score, -length)
    return (claim.mention.clarity != Clarity.CLEAR, -length, -claim.score)
