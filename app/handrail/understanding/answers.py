"""A message in the middle of a task, read as the answer to the pending question."""

from collections.abc import Collection

from msgspec.structs import replace

from handrail.dialogue.commands import Command, Pick, SetValue, Signal, Unclear
from handrail.fields.words import CONDITION, NEGATION, OFFSET, is_content
from handrail.understanding.acts import FEELINGS, PLEASANTRIES, REQUESTS, commands_for, feelings, signal, standing_acts
from handrail.understanding.consent import Consent, consent
from handrail.understanding.cues import Cue, Cues
from handrail.understanding.gist import Gist
from handrail.understanding.message import Message
from handrail.understanding.reading import Reading
from handrail.understanding.situation import Situation
from handrail.understanding.values import Taken, ValueReader

# The harder an act is to take back, the surer its meaning must be.
_SURE_OF = {"cancel": 0.48, "restart": 0.5, "go_back": 0.45, "question": 0.3}
_USUALLY_SURE, _VERY_SURE, _LEAD = 0.35, 0.6, 0.1
_MOST_FOREIGN_WORDS = 3
_HESITATIONS = frozenset(["no", "hedge", "withheld", "hold_on", "cancel"])
_SPEAKERS = frozenset(["i", "id", "im", "we", "you", "me", "my"])
_BESIDE_VALUES = ("person", "restart")


class Answer:
    def __init__(self, message: Message, situation: Situation, cues: Cues, gist: Gist) -> None:
        assert situation.variables
        self._message, self._question, self._cues, self._gist = message, situation.question, cues, gist
        fields = situation.variables.graph.fields
        self._asked = {name: fields[name] for name in situation.asked if name in fields}
        self._verbatim = next(
            (name for name, field in self._asked.items() if field.verbatim and len(self._asked) == 1), None
        )
        self._takes_any_words = any(field.type == "text" and not field.pattern for field in self._asked.values())
        self._values = ValueReader(message, situation, situation.variables, cues)
        taken = [] if self._verbatim else self._values.read()
        self._acts = standing_acts(message, {index for each in taken for index in range(each.start, each.end)})
        self._taken = [
            each for each in taken if not self._is_about_cancelling(each) and not self._is_loose_consent(each)
        ]
        if self._gives_up():
            message.explain(0, len(message.utterance))
            self._acts = ["cancel"]
        self._foreign = [word for word in message.left() if cues.is_foreign(word)]
        self._answers = any(each.name in situation.asked and each.command for each in self._taken)
        self.has_values = any(each.command for each in self._taken)
        self.is_given = self._answers or "yes" in self._acts
        # Free text may name anything, another task included, so there it takes a whole sentence to leave.
        is_a_title = (
            self._takes_any_words and _SPEAKERS.isdisjoint(message.utterance.normals) and not message.clauses[0].asks
        )
        self.may_be_about_something_else = (
            not self._verbatim and not is_a_title and (bool(self._foreign) or "withheld" in self._acts)
        )
        is_a_question = any(clause.asks for clause in message.clauses) if self._foreign else False
        # "A day when it isn't snowing" is a poor answer, and still an answer.
        tries = self._answers or "hedge" in self._acts or any(cue.name in self._asked for cue in self._values.cues)
        self.may_be_off_topic = "yes" not in self._acts and (is_a_question or not tries)

    def _gives_up(self) -> bool:
        """In the middle of making one, "cancel the booking" is about that one."""
        words = [
            word for word in self._message.utterance.normals if word.isalpha() and word not in ("no", "please", "just")
        ]
        is_of_this = len(words) == 3 and words[0] == "cancel" and words[1] in ("the", "this", "that")
        return is_of_this and not self._cues.is_foreign(words[2]) and self._cues.is_foreign("cancel")

    def _is_loose_consent(self, taken: Taken) -> bool:
        """Naming the thing is not agreeing to it: consent takes a plain yes."""
        is_consent = taken.name in self._asked and self._asked[taken.name].only_when_asked
        return is_consent and taken.command == SetValue(taken.name, True)

    def _is_about_cancelling(self, taken: Taken) -> bool:
        """The Friday of "cancel my booking for Friday" is not the day wanted."""
        clause = self._message.clause_at(taken.start).words if "withheld" in self._acts else ()
        return any(
            act.meaning == "cancel" and act.start in clause and self._message.free[act.start]
            for act in self._message.acts
        )

    def reading(self) -> Reading:
        if self._verbatim:
            return self._whole_message(self._verbatim)
        values = [each.command for each in self._taken if each.command]
        values += self._yes_or_no_field(bool(values))
        if values and self._takes_any_words and not self._answers and (rest := self._rest_as_text()):
            values.append(rest)
        if values:
            reading = self._pleasantry(values) or self._with_values(values)
        else:
            reading = (
                self._question.kind in ("confirmation", "retry") and self._confirmation()
            ) or self._without_values()
        hesitates = not _HESITATIONS.isdisjoint(self._acts) or not (NEGATION | CONDITION).isdisjoint(
            self._message.left()
        )
        return reading._replace(is_refusal=reading.is_refusal or (hesitates and Signal("yes") not in reading.commands))

    def _consent(self) -> Consent:
        return consent(self._message, self._acts, self._question.text, self._gist, self._cues.vocabulary)

    def _whole_message(self, name: str) -> Reading:
        message, acts = self._message, self._acts
        if not any(map(is_content, message.left())):
            if "no" in acts and self._asked[name].optional:
                return Reading((Signal("skip"),))
            is_only_an_act = any(act in (*REQUESTS, "farewell") for act in acts) or not any(
                word.isalnum() for word in message.left()
            )
            if is_only_an_act and set(acts) - set(FEELINGS) and (commands := commands_for(acts)):
                return Reading(commands)
        if any(map(self._is_called_wrong, self._values.cues)) and (taken := self._values.read()):
            return self._with_values([each.command for each in taken if each.command] or [Signal("not_understood")])
        reading = by_meaning(message, [], self._gist, _VERY_SURE * set(acts).isdisjoint(REQUESTS))
        if reading and reading.commands[0] != Signal("no"):
            return reading
        if len(message.utterance.text) < 3 and not message.utterance.text.isalpha():
            return not_understood(message, acts)
        return Reading((SetValue(name, message.utterance.text), *feelings(acts)))

    def _is_called_wrong(self, cue: Cue) -> bool:
        """As in "sorry, wrong date": the whole clause says no more, so it describes nothing."""
        utterance, clause = self._message.utterance, self._message.clause_at(cue.start)
        rest = [utterance.at(at) for at in clause.words if not cue.start <= at < cue.end]
        return (
            cue.name not in self._asked
            and "wrong" in rest
            and not any(is_content(word) and word != "wrong" for word in rest)
        )

    def _yes_or_no_field(self, has_values: bool) -> list[Command]:
        name = next((name for name, field in self._asked.items() if field.type == "boolean"), None)
        if (
            not name
            or any(each.name == name for each in self._taken)
            or (has_values and not {"yes", "no"} & set(self._acts))
        ):
            return []
        verdict, normals = self._consent().verdict, self._message.utterance.normals
        if verdict == "no" or (
            verdict == "absent" and ("skip" in self._acts or ("cancel" in self._acts and "dont" in normals))
        ):
            return [] if self._asked[name].optional and "skip" in self._acts else [SetValue(name, False)]
        # Unlike a confirmation, this yes may come with other wishes.
        is_unreserved = (
            not self._asked[name].only_when_asked
            and _HESITATIONS.isdisjoint(self._acts)
            and (CONDITION | NEGATION).isdisjoint(self._message.left())
        )
        return [SetValue(name, True)] if verdict == "yes" or (verdict == "qualified" and is_unreserved) else []

    def _rest_as_text(self) -> Command | None:
        """The "dental check" of "it's a dental check at 5", if that is all that is left."""
        left, utterance = self._message.content_outside_acts(), self._message.utterance
        is_one_phrase = 1 < len(left) <= 4 and left[-1] - left[0] == len(left) - 1
        stands_first = is_one_phrase and (utterance.opens_sentence(left[0]) or utterance.at(left[0] - 1) in ("a", "an"))
        guess = self._values.guess() if stands_first and not self._acts else None
        return replace(guess, guessed=True) if isinstance(guess, SetValue) else None

    def _pleasantry(self, values: list[Command]) -> Reading | None:
        """The day in "hope you're having a good day today" is no answer."""
        normals = self._message.utterance.normals
        if (
            len(values) > 1
            or {"today", "morning", "tonight"}.isdisjoint(normals)
            or {"you", "youre", "your"}.isdisjoint(normals)
        ):
            return None
        reading = by_meaning(self._message.afresh(), [], self._gist)
        return reading if reading and reading.commands[0] in [*map(signal, PLEASANTRIES)] else None

    def _with_values(self, values: list[Command]) -> Reading:
        is_whole = len(self._foreign) <= _MOST_FOREIGN_WORDS and (NEGATION | CONDITION | OFFSET).isdisjoint(
            self._message.left()
        )
        is_whole &= not self._values.passed_over and not has_loose_number(self._message)
        is_whole &= not any(isinstance(each, Unclear) and each.doubt == "unsure" for each in values)
        requests = [signal(act) for act in _BESIDE_VALUES if act in self._acts]
        return Reading((*requests, *values, *feelings(self._acts)), is_whole)

    def _confirmation(self) -> Reading | None:
        verdict, has_question = self._consent()
        if verdict == "yes":
            return Reading((Signal("yes"), *[Signal("question")] * has_question))
        is_echo = "cancel" in self._acts and "cancel" in self._cues.vocabulary
        if verdict == "absent" or (any(act in REQUESTS for act in self._acts) and not is_echo):
            return None
        reading = by_meaning(self._message, self._acts, self._gist) if verdict == "no" and self._foreign else None
        if reading and reading.commands[0] != Signal("question"):
            return reading
        answer = Signal("no" if verdict == "no" else "conditional_yes")
        return Reading((answer, *feelings(self._acts)), verdict == "no" and not self._foreign, True)

    def _without_values(self) -> Reading:
        message, acts, question = self._message, self._acts, self._question
        has_content = any(map(is_content, message.left()))
        if not has_content and "no" in acts and self._asked and all(field.optional for field in self._asked.values()):
            return Reading((Signal("skip"),))
        if not has_content and "yes" in acts and question.kind == "choice" and len(question.options) == 1:
            return Reading((Pick(question.fields[0], question.options[0].value),))
        is_all_said = not has_content and (len(message.left()) < 4 or not set(acts) <= set(PLEASANTRIES))
        if (is_all_said or any(act in (*REQUESTS, "farewell") for act in acts)) and (commands := commands_for(acts)):
            return Reading(commands)
        if reading := by_meaning(message, acts, self._gist, _VERY_SURE * self._takes_any_words):
            return reading
        may_guess = (
            not self._taken and _HESITATIONS.isdisjoint(acts) and not any(each.is_inquiry for each in message.clauses)
        )
        if may_guess and (guess := self._values.guess()):
            return Reading((guess, *feelings(acts)), False)
        if not self._taken or has_content:
            return not_understood(message, acts)
        is_denied = not NEGATION.isdisjoint(message.utterance.normals)
        return Reading((Signal("conditional_yes" if question.kind == "confirmation" and not is_denied else "no"),))


def by_meaning(message: Message, acts: Collection[str], gist: Gist, least: float = 0) -> Reading | None:
    """An act that no known phrase names, from what the message means without its courtesies."""
    left = [at for at, word in enumerate(message.utterance.words) if message.free[at] and not word.is_mark]
    is_courteous = bool(left) and set(acts) <= {"thanks", "greeting", "yes"}
    start, end = (message.clause_at(left[0]).start, message.clause_at(left[-1]).end) if is_courteous else (0, None)
    meaning = gist.of(message.senses.vector(start, end))
    # The model knows nothing of a number or a made-up word, and its verdict on one is chance.
    has_words = any(word.isalpha() and message.senses.is_word(word) for word in message.utterance.normals)
    is_sure = (
        has_words and meaning.score >= max(least, _SURE_OF.get(meaning.act, _USUALLY_SURE)) and meaning.lead > _LEAD
    )
    if (
        is_sure
        and meaning.act in (*REQUESTS, *PLEASANTRIES, "question", "no")
        and not (meaning.act == "cancel" and "withheld" in acts)
    ):
        return Reading((signal(meaning.act), *feelings(acts)), meaning.score > _VERY_SURE)
    return None


def not_understood(message: Message, acts: Collection[str]) -> Reading:
    is_inquiry = len(message.utterance) > 2 and any(clause.is_inquiry for clause in message.clauses)
    return Reading(feelings(acts) or (Signal("question" if is_inquiry else "not_understood"),), False)


def has_loose_number(message: Message) -> bool:
    return any(message.free[index] and word.text[0].isdigit() for index, word in enumerate(message.utterance.words))
