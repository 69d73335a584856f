"""Every run of words that some field's type, or some choice, could take for its value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from handrail.dialogue.variables import Variables
from handrail.fields.addresses import find_addresses
from handrail.fields.base import Clarity, Context, FieldSpec, Mention
from handrail.fields.utterance import PAUSES
from handrail.fields.words import CORRECTION, WRONG, content_stems, is_content, stem
from handrail.understanding.cues import Cue, Cues
from handrail.understanding.message import Message
from handrail.understanding.options import find_option, find_options

OPEN = "open"
"""The kind of a name, a city or a text: any words could be one, and one is easily taken for another."""

_MOST_MENTIONS = 12
"""A message with more is a list or a paste, and weighing each against each other would take long."""
_A_CHOICE = FieldSpec(type="choose")
_LINKS = frozenset(["is", "to", ":", "=", "be", "was", "as"])
_COURTESIES = frozenset(["please", "instead", "thanks"])


@dataclass(slots=True)
class Claim:
    name: str
    kind: str
    """Claims of one kind on the same words differ only in whose value they are."""
    mention: Mention
    current: Any
    """The value that it would replace."""
    score: float = 0

    @property
    def span(self) -> tuple[int, int]:
        return self.mention.start, self.mention.end

    def covers(self, index: int) -> bool:
        return self.mention.start <= index < self.mention.end


class Claimants:
    def __init__(self, message: Message, variables: Variables, asked: Sequence[str], cues: Cues) -> None:
        self._message, self._variables, self._asked, self._cues = message, variables, asked, cues
        self._graph, self._values, self._now = variables.graph, variables.run.values, variables.now

    def context(self, name: str, free: list[bool]) -> Context:
        field = self._graph.fields.get(name, _A_CHOICE)
        nearby = next((self._values[each] for each in self._cues.earlier_siblings[name] if each in self._values), None)
        current = self._values.get(name) if name in self._graph.fields else None
        known = (self._cues.stems[name], self._cues.kinds, self._cues.vocabulary, nearby, current)
        return Context(field, self._now, self._graph.locale, name in self._asked, free, self._message.senses, *known)

    def typed(self, names: Sequence[str]) -> Iterator[Claim]:
        free, taken = self._message.free.copy(), list[Mention]()
        for index, name in enumerate(names):
            field, reader = self._graph.fields[name], self._graph.type_of(name)
            if index and field.type != self._graph.fields[names[index - 1]].type:
                # What is clearly of an earlier type is not of a later one: the 4 of "4 pm" counts nothing.
                for mention in taken:
                    free[mention.start : mention.end] = [False] * (mention.end - mention.start)
            # Two choices, or two booleans, each have words of their own.
            kind = (
                name
                if field.type in ("choice", "boolean") or field.pattern
                else OPEN
                if reader.open_ended
                else field.type
            )
            if self._graph.needs_asking(name) and name not in self._asked:
                continue
            for mention in islice(reader.find(self._message.utterance, self.context(name, free)), _MOST_MENTIONS):
                yield Claim(name, kind, mention, None if field.multiple else self._values.get(name))
                taken += [mention] * (mention.clarity == Clarity.CLEAR)

    def options(self) -> Iterator[Claim]:
        for name, step in self._graph.choices.items():
            offers = self._variables.offers(step) if name in self._asked or name in self._values else []
            if offers and step.multiple:
                for several in find_options(self._message.utterance, offers, self.context(name, self._message.free)):
                    yield Claim(name, name, several, None)
            elif offers and (
                mention := find_option(self._message.utterance, offers, self.context(name, self._message.free))
            ):
                current = next((option.value for option, item in offers if item == self._values.get(name)), None)
                # "Ana" fits several times, and is no change if the chosen one is among them.
                is_same = current in mention.candidates
                yield Claim(
                    name,
                    name,
                    Mention(mention.start, mention.end, current, mention.clarity) if is_same else mention,
                    current,
                )

    def dictated(self, cues: Sequence[Cue]) -> Iterator[Claim]:
        """In "change the note to ...", all that follows is the value, whatever it looks like."""
        utterance = self._message.utterance
        for cue in cues:
            field = self._graph.fields.get(cue.name)
            if not (
                field and field.type in ("text", "address") and not field.pattern and utterance.at(cue.end) in _LINKS
            ):
                continue
            is_named = cue.is_label or stem(utterance.at(cue.start)) in content_stems(field.label)
            is_order = (
                is_named
                and utterance.at(cue.end) == "to"
                and not CORRECTION.isdisjoint(utterance.normals[: cue.start][-3:])
            )
            if (
                not (is_order or (field.verbatim and cue.is_label))
                or self._message.clause_at(cue.start).asks_for_information
            ):
                continue
            start = cue.end + 1
            labels = [each.start for each in cues if each.is_label and each.name != cue.name]
            ands = (at for at in range(start, len(utterance)) if utterance.at(at) == "and")
            end = next((at for at in ands if any(0 < label - at <= 3 for label in labels)), len(utterance))
            while end > start and (utterance.at(end - 1) in PAUSES or utterance.words[end - 1].text in _COURTESIES):
                end -= 1
            is_street_address = field.type == "address" and any(each.clarity for each in find_addresses(utterance))
            if not is_street_address and any(
                is_content(word) and word not in WRONG for word in utterance.normals[start:end]
            ):
                yield Claim(
                    cue.name, OPEN, Mention(start, end, utterance.quote(start, end)), self._values.get(cue.name)
                )
