"""Which words are a value for which field: the types claim, the evidence scores, and the best claims stand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from msgspec.structs import replace as replace_struct

from handrail.dialogue.commands import Change, Command, Pick, SetValue, Unclear
from handrail.dialogue.variables import Variables, slot
from handrail.fields.base import Clarity, Mention
from handrail.fields.words import CORRECTION, NEGATION, WRONG
from handrail.understanding.claims import OPEN, Claim, Claimants
from handrail.understanding.cues import Cues
from handrail.understanding.evidence import Evidence
from handrail.understanding.lists import combined, items_meant
from handrail.understanding.message import Message
from handrail.understanding.qualifiers import bound, denial, is_conditional
from handrail.understanding.situation import Situation


class Taken(NamedTuple):
    start: int
    end: int
    name: str
    command: Command | None
    """None where the words only repeat, or deny, what is known."""


class ValueReader:
    def __init__(self, message: Message, situation: Situation, variables: Variables, cues: Cues) -> None:
        self._message, self._utterance, self._cues = message, message.utterance, cues
        self._variables, self._graph, self._values = variables, variables.graph, variables.run.values
        self._listed: list[Claim] = []
        """Claims for lists and their items, which can be settled only when all are known."""
        self._question, self._asked = situation.question, situation.asked
        self._claimants = Claimants(message, variables, self._asked, cues)
        self._evidence = Evidence(message, self._graph, self._question, self._asked, cues)
        self.cues = self._evidence.found_cues
        self._is_open_asked = any(name in self._asked for name in cues.open_fields)
        self.passed_over = False
        """Whether something that clearly was a value went to no field."""

    def read(self) -> list[Taken]:
        claimants = self._claimants
        taken = self._take(claimants.dictated(self._evidence.found_cues))
        closed = [*claimants.typed(self._cues.closed_fields), *claimants.options()]
        closed = [claim for claim in closed if not self._is_overtaken(claim, closed)]
        taken += self._take(claim for claim in closed if not self._is_part_of_a_name(claim))
        if self._may_hold_a_name():
            taken += self._take(claimants.typed(self._cues.open_fields))
        taken += self._settle_lists()
        taken += self._named_as_wrong(taken)
        return [each for each in taken if not self._is_in_a_question(each)]

    def guess(self) -> Command | None:
        """The asked field's last, costliest reading of an answer that nothing else explained."""
        for name in filter(self._graph.fields.__contains__, self._asked):
            for mention in self._graph.type_of(name).guess(
                self._utterance, self._claimants.context(name, self._message.free)
            ):
                return self._command(name, mention)
        return None

    def _may_hold_a_name(self) -> bool:
        """The tagger costs as much as all the rest, so it runs only on words that nothing else explains."""
        left = [self._utterance.at(index) for index in self._message.content_outside_acts()]
        if self._is_open_asked:
            return bool(left) or not self._message.acts
        return bool(self._cues.open_fields) and any(map(self._cues.is_foreign, left))

    def _is_overtaken(self, claim: Claim, claims: list[Claim]) -> bool:
        """Once a visit is picked and a new day is given, "Thursday" is about that day, and picks no other visit."""
        order = [*self._variables.run.answered, *self._asked]
        if claim.name not in self._graph.choices or claim.name in self._asked or claim.name not in order:
            return False
        later = order[order.index(claim.name) + 1 :]
        return not any(cue.name == claim.name and cue.is_label for cue in self._evidence.found_cues) and any(
            each.name in later and each.kind in ("date", "time") and claim.covers(each.mention.end - 1)
            for each in claims
        )

    def _is_part_of_a_name(self, claim: Claim) -> bool:
        """As in "Ruby Tuesday" and "Pier 39", when a name is what was asked for."""
        start, end = claim.span
        if not self._is_open_asked or end - start == len(self._utterance) or claim.kind in ("phone", "address"):
            return False
        names = self._message.senses.proper_names()
        # A capitalised day that runs on from a name is a surname: "Dawn Friday".
        runs_on = claim.kind == "date" and end == start + 1 and self._utterance.stands_out(start)
        around = [
            at
            for name in names
            if name.start <= start and end <= name.end + runs_on
            for at in range(name.start, name.end)
        ]
        return any(not claim.covers(at) and self._cues.is_foreign(self._utterance.at(at)) for at in around)

    def _is_in_a_question(self, taken: Taken) -> bool:
        """The day in "what does it cost on Sunday?" is not an answer."""
        clause, field = self._message.clause_at(taken.start), self._graph.fields.get(taken.name)
        is_about_more = any(map(self._cues.is_foreign, self._message.left(clause.words)))
        return clause.asks_for_information and (is_about_more or bool(field and field.type == "boolean"))

    def _take(self, claims: Iterable[Claim]) -> list[Taken]:
        taken, owned, seen = [], defaultdict[str, list[Claim]](list), set()
        kept = sorted(self._winning(list(claims)), key=lambda each: (-each.score, each.span))
        best = {claim.span: claim.score for claim in reversed(kept)}
        listed = [each for each in kept if self._graph.is_multiple(each.name) or each.name in self._graph.per_item]
        self._listed += [each for each in listed if each.score == best[each.span]]
        kept = [
            each for each in kept if not any(each.span == other.span for other in self._listed) and each not in listed
        ]
        # First each field gets one value, so that two days go to two fields. What is left are rivals.
        firsts = (
            each
            for each in kept
            if each.name not in owned and (each.current is None or each.score > best[each.span] - 1)
        )
        for claim in (each for group in (firsts, kept) for each in group if each.span not in seen):
            seen.add(claim.span)
            if denied := self._denial(claim):
                self._message.explain(*denied)
                taken.append(Taken(*denied, claim.name, Change(claim.name) if self._evidence.repeats(claim) else None))
            else:
                owned[claim.name].append(claim)
        denials = [each._replace(command=None) if each.name in owned else each for each in taken]
        return [*denials, *filter(None, (self._settle(rivals) for rivals in owned.values()))]

    def _settle_lists(self) -> Iterator[Taken]:
        per_item, message = self._graph.per_item, self._message
        targets = set[tuple[int, int]]()
        for claim in (each for each in self._listed if each.name in per_item and not self._denial(each)):
            items = [each for each in self._listed if each.name == per_item[claim.name]]
            held = self._variables.items(per_item[claim.name])
            for key in items_meant(claim, items, message, self._variables):
                command: Command | None = self._command(claim.name, claim.mention)
                if isinstance(command, SetValue) and self._graph.is_multiple(claim.name):
                    command = SetValue(
                        claim.name,
                        [
                            each.mention.value
                            for each in self._listed
                            if each.name == claim.name and not self._denial(each)
                        ],
                    )
                if key and isinstance(command, SetValue):
                    command = replace_struct(command, item=key)
                elif claim.name not in self._asked and len(held) > 1:
                    is_known = isinstance(command, SetValue) and any(
                        self._values.get(slot(claim.name, each)) == command.value for each in held
                    )
                    command = None if is_known else Change(claim.name)
                yield Taken(*claim.span, claim.name, command)
                # An item that is spoken of is not thereby the only one wanted.
                targets.update(each.span for each in items if key in held)
        for name in dict.fromkeys(each.name for each in self._listed if each.name not in per_item):
            if claims := [each for each in self._listed if each.name == name and each.span not in targets]:
                start, end = min(each.mention.start for each in claims), max(each.mention.end for each in claims)
                yield Taken(start, end, name, combined(claims, message, self._variables))

    def _winning(self, claims: list[Claim]) -> Iterator[Claim]:
        """For each run of words, the claims of the kind that it most likely is."""
        message = self._message
        for claim in claims:
            claim.score = self._evidence.score(claim, claims)
        clear = {each.name for each in claims if each.mention.clarity == Clarity.CLEAR and not self._denial(each)}
        for claim in sorted(
            claims,
            key=lambda each: _precedence(
                each, each.name in clear, each.name in self._asked and each.name in self._graph.choices
            ),
        ):
            start, end = claim.span
            is_a_plain_word = claim.kind == OPEN and self._utterance.words[start].text.islower()
            is_in_a_phrase = any(
                act.start <= start and end <= act.end and (act.end - act.start > end - start or is_a_plain_word)
                for act in message.acts
            )
            # "I changed my mind" is a no, unless it is one of the answers on offer.
            field = self._graph.fields.get(claim.name)
            is_in_a_phrase &= not (claim.name in self._asked and field and field.choices and end - start > 1)
            if not is_in_a_phrase and all(message.free[start:end]) and claim.score:
                message.explain(start, end)
                yield from (
                    each for each in claims if (each.kind, each.span) == (claim.kind, claim.span) and each.score
                )
        self.passed_over |= any(
            each.mention.clarity == Clarity.CLEAR and not each.score and all(message.free[slice(*each.span)])
            for each in claims
        )

    def _denial(self, claim: Claim) -> tuple[int, int] | None:
        field = self._graph.fields.get(claim.name)
        return denial(self._utterance, *claim.span) if field and field.type != "boolean" else None

    def _settle(self, claims: list[Claim]) -> Taken | None:
        """One field's command, from all the words that were given to it, the best first."""
        best, normals = claims[0], self._utterance.normals
        rivals = [each for each in claims if each.score > best.score - 1 or self._is_alternative(best, each)]
        rivals += [each for each in claims if best.mention.doubt == "vague" and each.mention.value is not None]
        for loser in (each for each in claims if each not in rivals):
            self._message.free[slice(*loser.span)] = [True] * (loser.mention.end - loser.mention.start)
        rivals.sort(key=lambda each: each.span)
        start, end = rivals[0].mention.start, rivals[-1].mention.end
        if not (new := [each.mention for each in rivals if not self._evidence.repeats(each)]):
            return Taken(start, end, best.name, None)
        valued = [mention for mention in new if mention.value is not None] or new
        values, between = list(dict.fromkeys(each.value for each in valued)), normals[valued[0].end : valued[-1].start]
        mention = valued[-1]
        is_superseded = not CORRECTION.isdisjoint(between) or (self._evidence.is_correcting and between[-1:] == ["to"])
        if len(values) > 1 and not is_superseded:
            if best.kind == OPEN and "or" not in between:
                mention = best.mention
            elif best.name in self._asked or best.current is not None:
                mention = Mention(start, end, None, doubt="ambiguous", candidates=values[:4])
            else:
                self.passed_over = True
                return None
        return Taken(start, end, best.name, self._command(best.name, self._qualified(mention, best.kind)))

    def _is_alternative(self, first: Claim, second: Claim) -> bool:
        earlier, later = sorted((first.span, second.span))
        between = self._utterance.normals[earlier[1] : later[0]]
        return "or" in between[:2] or (len(between) <= 4 and not CORRECTION.isdisjoint(between))

    def _qualified(self, mention: Mention, kind: str) -> Mention:
        """A limit or a condition turns a value into a question."""
        if mention.value is None or kind == OPEN:
            return mention
        clause = self._message.clause_at(mention.start).words
        if limit := bound(self._utterance, mention.start, mention.end):
            self._message.explain(*limit)
            if kind == "date":
                return replace(mention, doubt="vague")
        if limit or (
            kind in ("date", "time", "integer", "number") and is_conditional(self._message, clause, mention.end)
        ):
            return replace(mention, doubt="unsure", candidates=[mention.value])
        return mention

    def _command(self, name: str, mention: Mention) -> Command:
        if name not in self._graph.fields:
            return Unclear(name, mention.doubt) if mention.doubt else Pick(name, mention.value)
        if mention.doubt:
            return Unclear(name, mention.doubt, tuple(mention.candidates))
        return SetValue(name, [mention.value] if self._graph.is_multiple(name) else mention.value, mention.guessed)

    def _named_as_wrong(self, taken: list[Taken]) -> list[Taken]:
        """A label without a new value: "the date is wrong", or just "the date" when asked what to change."""
        message, wrong = self._message, list[Taken]()
        for cue in self._evidence.found_cues:
            if not cue.is_label or not all(message.free[cue.start : cue.end]):
                continue
            clause = message.clause_at(cue.start)
            words = message.left(clause.words)
            is_wrong = not (WRONG | {"not", "isnt", "arent"}).isdisjoint(words) or self._question.kind == "change"
            is_wrong |= (
                self._evidence.is_reviewing
                and set(self._utterance.normals[: cue.start]) <= {"the", "my"}
                and cue.end == len(self._utterance)
            )
            is_wrong |= self._values.get(cue.name) is True and not NEGATION.isdisjoint(words)
            is_kept = "change" in words and ("dont" in words or "no" in words[1:] or "not" in words)
            is_answered = any(each.name == cue.name or each.start in clause.words for each in [*taken, *wrong])
            if (
                is_wrong
                and (cue.name in self._values or self._evidence.is_reviewing)
                and not (is_kept or is_answered or clause.asks_for_information)
            ):
                message.explain(clause.start, clause.end)
                wrong.append(Taken(clause.start, clause.end, cue.name, Change(cue.name)))
            elif taken:
                message.explain(cue.start, cue.end)
        return wrong


def _precedence(claim: Claim, has_a_clear_value: bool, is_the_offer: bool) -> tuple[float, ...]:
    length = claim.mention.end - claim.mention.start
    if claim.kind == OPEN:
        return (-claim.score, -length)
    # In "7 pm, for two" the time is known, so the bare number is more likely something else.
    # Among options on offer, "the first" is a place before it is a date.
    is_clear = claim.mention.clarity == Clarity.CLEAR or is_the_offer
    return (not is_clear, -length, has_a_clear_value and not is_clear, -claim.score)
