"""How far a model is believed. In English it only adds to the local reading; in other languages it leads."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from handrail.dialogue.commands import Clarify, Command, Feeling, SetValue, Signal, Start, Unclear
from handrail.fields.utterance import Utterance
from handrail.fields.words import CONDITION, NEGATION, OFFSET, QUESTION, is_content
from handrail.graphs.graph import Graph
from handrail.understanding.message import Message
from handrail.understanding.model_languages import Stance
from handrail.understanding.model_prompt import NONE, model_acts
from handrail.understanding.model_values import Grounded, grounded_pick, grounded_values
from handrail.understanding.reading import Reading
from handrail.understanding.situation import Situation

_NEAR_AN_ACT = 0.45
_LONGEST_UNLISTED_YES = 40
"""In characters. Where no word of the language is known, only shortness speaks against a condition."""


@dataclass
class Advice:
    answer: dict[str, Any]
    local: Reading
    message: Message
    situation: Situation
    """That of the graph whose fields the model was shown."""
    was_cut: bool

    @cached_property
    def _values(self) -> dict[str, Grounded]:
        known = self.situation.variables.run.values if self.situation.variables else {}
        found = grounded_values(self.answer["values"], self.message, self.situation)
        return {each.name: each for each in found if known.get(each.name) != each.value}

    @cached_property
    def _may_confirm(self) -> bool:
        is_asked = self.situation.question.kind in ("confirmation", "retry")
        is_doubtful = self.local.is_refusal or self.situation.is_stale or self.was_cut or self.answer["task"] != NONE
        return is_asked and not is_doubtful and not self._values

    @cached_property
    def _is_qualified(self) -> bool:
        """Whether the message may deny, shift or set a condition on what it names."""
        return self.local.is_refusal or not (NEGATION | CONDITION | OFFSET).isdisjoint(self.message.utterance.normals)

    def in_english(self, task: Graph | None) -> tuple[Command, ...]:
        commands = self.local.commands
        feelings = tuple(each for each in commands if isinstance(each, Feeling))
        if any(isinstance(each, Start | SetValue | Unclear) for each in commands):
            return (*map(self._reconsidered, commands), *self._overlooked())
        if Signal("not_understood") in commands or commands == feelings or isinstance(commands[0], Clarify):
            found = self._offer(task) or self._answer() or self._act() or self._question()
        else:
            # An act stands, unless it came with a value that the local tier missed.
            found = self._question() if self.local.is_refusal else self._answer()
        return (*found, *feelings) if found else commands

    def _reconsidered(self, command: Command) -> Command:
        """The model never replaces a local value. Where the two differ, at most the user is asked."""
        if not isinstance(command, SetValue | Unclear) or not (value := self._values.get(command.name)):
            return command
        if isinstance(command, SetValue):
            is_fuller = value.evidence == "quoted" and _extends(value.words, str(command.value))
            return Unclear(value.name, "unsure", (value.value, command.value)) if is_fuller else command
        if command.doubt != "unsure":
            return command
        agrees = value.value in command.candidates
        if not self._is_qualified and (agrees or (not command.candidates and self._is_safe_to_set(value))):
            return SetValue(value.name, value.value, guessed=True)
        return command if agrees else Unclear(value.name, "unsure", (value.value, *command.candidates))

    def _overlooked(self) -> list[Command]:
        """Values for empty fields, out of words that the local tier gave to no other."""
        taken = [each for each in self.local.commands if isinstance(each, SetValue | Unclear)]
        names = {each.name for each in taken}
        used = [str(value) for each in taken for value in _values_of(each)]
        return [
            SetValue(each.name, each.value, guessed=True)
            for each in self._values.values()
            if each.name not in names
            and self._is_safe_to_set(each)
            and not any(_overlap(str(each.value), other) for other in used)
        ]

    def _is_safe_to_set(self, value: Grounded) -> bool:
        assert self.situation.variables
        asks = {clause.asks for clause in self.message.clauses} - {None}
        if self._is_qualified or asks & QUESTION or value.name in self.situation.variables.run.values:
            return False
        is_answer = value.name in self.situation.asked and not asks
        return value.evidence == "parsed" or (value.evidence == "quoted" and is_answer)

    def _offer(self, task: Graph | None) -> tuple[Command, ...]:
        offered = next((each.graphs for each in self.local.commands if isinstance(each, Clarify)), ())
        graphs = tuple(dict.fromkeys([task.name, *offered]))[:3] if task else ()
        return (Clarify(graphs, self.message.utterance.text),) if graphs else ()

    def _answer(self) -> tuple[Command, ...]:
        pick = grounded_pick(self.answer["values"], self.message.utterance.text, self.situation)
        if pick and not self.local.is_refusal and not any(clause.asks for clause in self.message.clauses):
            return (pick,)
        return tuple(self._overlooked())

    def _question(self) -> tuple[Command, ...]:
        """Where the user would be asked again anyway, the model's reading costs nothing to put to them."""
        values = self._values.values()
        open_to = self.situation.asked or [each.name for each in values if each.evidence != "inferred"]
        return tuple(Unclear(each.name, "unsure", (each.value,)) for each in values if each.name in open_to)[:1]

    def _act(self) -> tuple[Command, ...]:
        act, text = self.answer["act"], self.message.utterance.text
        if act == "question":
            return (Signal(act),) if any(clause.asks for clause in self.message.clauses) else ()
        if act == NONE or not (examples := model_acts()[act]["like"]):
            return ()
        if act == "yes" and (not self._may_confirm or "?" in text):
            return ()
        # "Don't cancel" is very near "cancel".
        is_denied = act not in ("no", "skip") and not (NEGATION | CONDITION).isdisjoint(self.message.utterance.normals)
        is_near = max(self.message.senses.closeness(text, examples)) >= _NEAR_AN_ACT
        return (Signal(act),) if is_near and not is_denied else ()

    def in_another_language(self, stance: Stance) -> tuple[Command, ...]:
        act, text = self.answer["act"], self.message.utterance.text
        if pick := grounded_pick(self.answer["values"], text, self.situation):
            return (pick,)
        if values := self._values.values():
            return tuple(SetValue(each.name, each.value, each.evidence == "inferred") for each in values)
        if act == "yes":
            is_plain = stance == "agreeing" or (stance == "unknown" and len(text) <= _LONGEST_UNLISTED_YES)
            if not (is_plain and self._may_confirm):
                return (Signal("conditional_yes"),) if self.situation.question.kind == "confirmation" else ()
        return () if act == NONE else (Signal(act),)


def _values_of(command: SetValue | Unclear) -> tuple[Any, ...]:
    return (command.value,) if isinstance(command, SetValue) else command.candidates


def _extends(longer: str, shorter: str) -> bool:
    """As "Property viewing" extends "Property", and "I want Property" does not."""
    whole, part = Utterance(longer), Utterance(shorter)
    is_phrase = is_content(whole.normals[0]) and is_content(whole.normals[-1])
    return is_phrase and len(part) < len(whole) and f" {part.line}" in f" {whole.line}"


def _overlap(one: str, other: str) -> bool:
    return not set(one.casefold().split()).isdisjoint(other.casefold().split())
