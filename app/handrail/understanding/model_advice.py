"""How far a model is believed. In English it only adds to the local reading; in other languages it leads."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from handrail.dialogue.commands import Clarify, Command, Feeling, SetValue, Signal, Start, Unclear
from handrail.fields.words import CONDITION, NEGATION, OFFSET, QUESTION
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
    def _values(self) -> list[Grounded]:
        known = self.situation.variables.run.values if self.situation.variables else {}
        found = grounded_values(self.answer["values"], self.message, self.situation)
        return [each for each in found if known.get(each.name) != each.value]

    @cached_property
    def _may_confirm(self) -> bool:
        is_asked = self.situation.question.kind in ("confirmation", "retry")
        is_doubtful = self.local.is_refusal or self.situation.is_stale or self.was_cut or self.answer["task"] != NONE
        return is_asked and not is_doubtful and not self._values

    def in_english(self, task: Graph | None) -> tuple[Command, ...]:
        commands = self.local.commands
        feelings = tuple(each for each in commands if isinstance(each, Feeling))
        if any(isinstance(each, Start | SetValue | Unclear) for each in commands):
            return (*map(self._reconsidered, commands), *self._overlooked())
        if Signal("not_understood") in commands or commands == feelings or isinstance(commands[0], Clarify):
            found = self._offer(task) or self._answer() or self._act() or self._question()
        else:
            # A no or a conditional yes stands, unless it came with a value that the local tier missed.
            found = self._question() if self.local.is_refusal else ()
        return (*found, *feelings) if found else commands

    def _reconsidered(self, command: Command) -> Command:
        """A value that the local tier took stands. One that it doubted is settled only if both read it alike."""
        if not isinstance(command, Unclear) or command.doubt not in ("unsure", "vague"):
            return command
        if not (value := next((each for each in self._values if each.name == command.name), None)):
            return command
        if value.value not in command.candidates:
            candidates = (value.value, *command.candidates)
            return Unclear(command.name, "unsure", candidates) if command.candidates else command
        is_qualified = not (NEGATION | CONDITION | OFFSET).isdisjoint(self.message.utterance.normals)
        return command if is_qualified or self.local.is_refusal else SetValue(command.name, value.value, guessed=True)

    def _overlooked(self) -> list[Command]:
        """Values for empty fields, out of words that the local tier gave to no other."""
        taken = [each for each in self.local.commands if isinstance(each, SetValue | Unclear)]
        names = {each.name for each in taken}
        used = [str(value) for each in taken for value in _values_of(each)]
        return [
            SetValue(each.name, each.value, guessed=True)
            for each in self._values
            if each.name not in names
            and self._is_safe_to_set(each)
            and not any(_overlap(str(each.value), other) for other in used)
        ]

    def _is_safe_to_set(self, value: Grounded) -> bool:
        assert self.situation.variables
        if self.local.is_refusal or value.name in self.situation.variables.run.values:
            return False
        words = self.message.utterance.normals
        if not (NEGATION | CONDITION | OFFSET | QUESTION).isdisjoint(words):
            return False
        return value.evidence == "parsed" or (value.evidence == "quoted" and value.name in self.situation.asked)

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
        open_to = self.situation.asked or [each.name for each in self._values if each.evidence != "inferred"]
        return tuple(Unclear(each.name, "unsure", (each.value,)) for each in self._values if each.name in open_to)[:1]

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
        if self._values:
            return tuple(SetValue(each.name, each.value, each.evidence == "inferred") for each in self._values)
        if act == "yes":
            is_plain = stance == "agreeing" or (stance == "unknown" and len(text) <= _LONGEST_UNLISTED_YES)
            if not (is_plain and self._may_confirm):
                return (Signal("conditional_yes"),) if self.situation.question.kind == "confirmation" else ()
        return () if act == NONE else (Signal(act),)


def _values_of(command: SetValue | Unclear) -> tuple[Any, ...]:
    return (command.value,) if isinstance(command, SetValue) else command.candidates


def _overlap(one: str, other: str) -> bool:
    return not set(one.casefold().split()).isdisjoint(other.casefold().split())
