"""The local tier: from a message to commands, with no model but the small sentence model."""

from functools import cache
from typing import Any

from handrail.dialogue.commands import Clarify, Command, Feeling, Pick, SetValue, Signal, Start, Unclear
from handrail.dialogue.conversation import Option
from handrail.fields.base import Context, FieldSpec
from handrail.fields.utterance import Utterance
from handrail.fields.words import CONDITION, NEGATION, OFFSET, QUESTION, is_content
from handrail.graphs.graph import Graph
from handrail.graphs.loading import Project
from handrail.understanding.acts import FEELINGS, standing_acts
from handrail.understanding.consent import consent
from handrail.understanding.cues import Cues
from handrail.understanding.embeddings import Embedder
from handrail.understanding.gist import Gist
from handrail.understanding.message import Message
from handrail.understanding.options import find_option
from handrail.understanding.reading import Reading
from handrail.understanding.routing import Router
from handrail.understanding.senses import MessageSenses
from handrail.understanding.situation import Situation
from handrail.understanding.tagger import Tagger
from handrail.understanding.topics import Topics
from handrail.understanding.values import Taken, ValueReader

_NOT_UNDERSTOOD = Reading((Signal("not_understood"),), False)
# In the order in which one outranks another.
_REQUESTS = ("person", "restart", "cancel", "go_back", "skip", "why", "repeat", "hold_on", "capabilities", "go_on")
_PLEASANTRIES = ("small_talk", "greeting", "thanks")
_BESIDE_VALUES = ("person", "restart")
_SURE_OF_AN_ACT = {"cancel": 0.5, "restart": 0.5, "go_back": 0.45, "person": 0.4, "question": 0.35}
_USUALLY_SURE = 0.38
_SURE_OVER_FREE_TEXT = 0.6
_MOST_FOREIGN_WORDS = 3


class LocalReader:
    def __init__(self, project: Project, embedder: Embedder) -> None:
        self._project, self._embedder = project, embedder
        self._tagger, self._gist, self.router = Tagger(embedder), Gist(embedder), Router(project, embedder)
        self._topics = Topics(project, embedder, self.router, self._gist)
        self._cues = cache(Cues)

    def message(self, text: str) -> Message:
        utterance = Utterance(text)
        return Message(utterance, MessageSenses(utterance, self._embedder, self._tagger))

    def read(self, text: str, situation: Situation, intent: str | None = None) -> Reading:
        message, variables = self.message(text), situation.variables
        if intent and not (variables and variables.graph.name == intent):
            return self.opening(message, situation, self._project.graphs[intent])
        if situation.question.options and (reading := self._among_options(message, situation)):
            return reading
        return self._in_task(message, situation) if variables else self._before_task(message, situation)

    def opening(self, message: Message, situation: Situation, graph: Graph, when: Any = "now") -> Reading:
        situation = situation.at_start_of(graph)
        assert situation.variables
        reader = ValueReader(message, situation, situation.variables, self._cues(graph))
        values = [
            each.command
            for each in self._outside_questions(message, reader.read(), graph)
            if isinstance(each.command, SetValue | Unclear)
        ]
        feelings = _feelings(standing_acts(message, set()))
        return Reading(
            (Start(graph.name, graph.version, when), *values, *feelings),
            not reader.doubted and not _has_loose_number(message),
        )

    def _among_options(self, message: Message, situation: Situation) -> Reading | None:
        """A click, or the answer to "which did you mean?"."""
        question, text = situation.question, message.utterance.text
        options = question.options
        chosen = next((each for each in options if text == each.value), None)
        chosen = chosen or next((each for each in options if text.casefold() == each.label.casefold()), None)
        if not chosen and (question.kind == "intent" or question.candidates):
            chosen = self._pointed_at(message, situation)
        if not chosen:
            return None
        if question.kind == "intent":
            graph = self._project.graphs.get(chosen.value)
            return self.opening(self.message(question.about), situation, graph) if graph else None
        if question.kind == "choice":
            return Reading((Pick(question.fields[0], chosen.value),))
        assert situation.variables
        fields = situation.variables.graph.fields
        if question.candidates:
            return Reading((SetValue(question.fields[0], question.candidates[options.index(chosen)]),))
        name = next((name for name in question.fields if chosen.value in fields[name].choices), None)
        return Reading((SetValue(name, chosen.value),)) if name else None

    def _pointed_at(self, message: Message, situation: Situation) -> Option | None:
        options = situation.question.options
        trial = Message(message.utterance, message.senses)
        if len(options) == 1:
            verdict, _ = consent(trial, standing_acts(trial, set()), situation.question.text, self._gist, frozenset())
            return options[0] if verdict == "yes" else None
        graph = situation.variables.graph if situation.variables else next(iter(self._project.graphs.values()))
        now = situation.variables.now if situation.variables else situation.moment.now
        context = Context(FieldSpec(type="choose"), now, graph.locale, True, trial.free, trial.senses)
        items = situation.question.candidates or [None] * len(options)
        if mention := find_option(trial.utterance, list(zip(options, items, strict=True)), context):
            trial.explain(mention.start, mention.end)
        is_whole = mention and len(trial.content_outside_acts()) <= (2 if situation.question.kind == "intent" else 0)
        return next((each for each in options if mention and is_whole and each.value == mention.value), None)

    def _before_task(self, message: Message, situation: Situation) -> Reading:
        tasks = self._topics.tasks(message)
        if tasks:
            first = self.opening(
                self._part(message, tasks[0][1]) if len(tasks) > 1 else message, situation, tasks[0][0]
            )
            later = [Start(graph.name, graph.version, "later") for graph, _ in tasks[1:] if situation.may_use(graph)]
            return first._replace(commands=(*first.commands, *later))
        acts = standing_acts(message, set())
        near = [graph.name for graph in self.router.route(message.senses.vector()).near if situation.may_use(graph)]
        clarify = Reading((Clarify(tuple(near), message.utterance.text), *_feelings(acts)), False) if near else None
        if not message.content_outside_acts() and acts:
            reading = _from_acts(acts)
            return (
                clarify
                if clarify and len(self._project.graphs) > 10 and "person" not in acts
                else reading or _NOT_UNDERSTOOD
            )
        if self._topics.is_elsewhere(message, None):
            return Reading((Signal("off_topic"),))
        meaning = self._gist.of(message.senses.vector())
        is_nearer_an_act = (
            self._gist.classifier.nearness(message.senses.vector(), meaning.act)
            > self.router.nearness(message.senses.vector()) + 0.1
        )
        by_meaning = self._from_meaning(message, acts) if is_nearer_an_act or not clarify else None
        return (
            by_meaning
            or clarify
            or _from_acts([act for act in acts if act in (*_REQUESTS, *FEELINGS)])
            or _NOT_UNDERSTOOD
        )

    def _part(self, message: Message, words: range) -> Message:
        return self.message(message.utterance.quote(words.start, words.stop))

    def _in_task(self, message: Message, situation: Situation) -> Reading:
        variables, question = situation.variables, situation.question
        assert variables
        graph, cues = variables.graph, self._cues(variables.graph)
        asked = [graph.fields[name] for name in situation.asked if name in graph.fields]
        if len(asked) == 1 and asked[0].verbatim:
            return self._verbatim(message, situation, situation.asked[0])
        reader = ValueReader(message, situation, variables, cues)
        taken = self._outside_questions(message, reader.read(), graph)
        acts = standing_acts(message, {index for each in taken for index in range(each.start, each.end)})
        foreign = [word for word in message.left() if cues.is_foreign(word)]
        answers = any(getattr(each.command, "name", None) in situation.asked for each in taken)
        if foreign or not taken or "withheld" in acts:
            if switch := self._switch(message, situation, answers or "yes" in acts):
                return switch
            if (
                foreign
                and not (answers and not any(clause.asks for clause in message.clauses))
                and "yes" not in acts
                and self._topics.is_elsewhere(message, graph)
            ):
                return Reading((Signal("off_topic"),))
        if "withheld" in acts and question.kind != "confirmation":
            taken = [
                each
                for each in taken
                if not any(
                    act.meaning == "cancel" and act.start in message.clause_at(each.start).words for act in message.acts
                )
            ]
        values = [self._doubted_if_conditional(message, each) for each in taken if each.command]
        flag = next(
            (name for name in situation.asked if name in graph.fields and graph.fields[name].type == "boolean"), None
        )
        is_refusal = not {"no", "hedge", "withheld", "hold_on", "cancel"}.isdisjoint(acts) or not (
            NEGATION | CONDITION
        ).isdisjoint(message.left())
        if flag and not any(getattr(each, "name", None) == flag for each in values):
            if (answer := self._yes_or_no(message, acts, question.text, cues, bool(values))) is not None:
                values.append(SetValue(flag, answer))
        elif question.kind in ("confirmation", "retry") and not values:
            verdict, has_question = consent(message, acts, question.text, self._gist, cues.vocabulary)
            if verdict == "yes":
                return Reading((Signal("yes"), *[Signal("question")] * has_question))
            if verdict != "absent" and not any(act in _REQUESTS for act in acts):
                by_meaning = self._from_meaning(message, acts) if verdict == "no" and foreign else None
                if by_meaning and by_meaning.commands[0] != Signal("question"):
                    return by_meaning
                signal = Signal("no" if verdict == "no" else "conditional_yes")
                return Reading((signal, *_feelings(acts)), verdict == "no" and not foreign, True)
        if values:
            is_whole = len(foreign) <= _MOST_FOREIGN_WORDS and (NEGATION | CONDITION | OFFSET).isdisjoint(
                message.left()
            )
            is_whole &= (
                not reader.doubted
                and not _has_loose_number(message)
                and not any(isinstance(each, Unclear) and each.doubt == "unsure" for each in values)
            )
            requests = [Signal(act) for act in _BESIDE_VALUES if act in acts]  # type: ignore[arg-type]
            return Reading((*requests, *values, *_feelings(acts)), is_whole, is_refusal)
        return self._without_values(message, situation, reader, acts, bool(taken))._replace(is_refusal=is_refusal)

    def _without_values(
        self, message: Message, situation: Situation, reader: ValueReader, acts: list[str], restates: bool
    ) -> Reading:
        assert situation.variables
        fields, question = situation.variables.graph.fields, situation.question
        asked = [fields[name] for name in situation.asked if name in fields]
        has_content = any(map(is_content, message.left()))
        if not has_content and "no" in acts and asked and all(field.optional for field in asked):
            return Reading((Signal("skip"),))
        if not has_content and "yes" in acts and question.kind == "choice" and len(question.options) == 1:
            return Reading((Pick(question.fields[0], question.options[0].value),))
        if (not has_content or any(act in _REQUESTS for act in acts)) and (reading := _from_acts(acts)):
            return reading
        takes_any_words = any(field.type == "text" for field in asked)
        by_meaning = self._from_meaning(message, acts, _SURE_OVER_FREE_TEXT if takes_any_words else 0)
        may_guess = (
            has_content
            and not restates
            and not {"no", "hedge", "withheld"} & set(acts)
            and not any(clause.asks in QUESTION for clause in message.clauses)
        )
        if not by_meaning and may_guess and (guessed := reader.guess()):
            return Reading((*(each.command for each in guessed if each.command), *_feelings(acts)), False)
        if restates and not has_content:
            return Reading((Signal("no"),))
        return by_meaning or Reading(_feelings(acts) or _NOT_UNDERSTOOD.commands, False)

    def _verbatim(self, message: Message, situation: Situation, name: str) -> Reading:
        assert situation.variables
        acts = standing_acts(message, set())
        if not any(map(is_content, message.left())):
            if "no" in acts and situation.variables.graph.fields[name].optional:
                return Reading((Signal("skip"),))
            if not set(acts) <= set(FEELINGS) and (reading := _from_acts(acts)):
                return reading
        by_meaning = self._from_meaning(message, [], _SURE_OVER_FREE_TEXT)
        if by_meaning and by_meaning.commands[0] != Signal("no"):
            return by_meaning
        return Reading((SetValue(name, message.utterance.text), *_feelings(acts)))

    def _yes_or_no(self, message: Message, acts: list[str], question: str, cues: Cues, has_values: bool) -> bool | None:
        if has_values and not {"yes", "no"} & set(acts):
            return None
        verdict, _ = consent(message, acts, question, self._gist, cues.vocabulary)
        is_yes_enough = (
            verdict == "qualified"
            and "no" not in acts
            and "hedge" not in acts
            and (CONDITION | NEGATION).isdisjoint(message.left())
        )
        return True if verdict == "yes" or is_yes_enough else False if verdict == "no" else None

    def _switch(self, message: Message, situation: Situation, is_answered: bool) -> Reading | None:
        assert situation.variables
        if not (task := self._topics.other_task(message, situation.variables.graph, is_answered)):
            return None
        graph, words = task
        if is_answered:
            rest = (
                message.utterance.quote(0, words.start)
                if words.start
                else message.utterance.quote(words.stop, len(message.utterance))
            )
            answer = self.read(rest, situation)
            return answer._replace(commands=(*answer.commands, Start(graph.name, graph.version, "later")))
        drops_current = "instead" in message.utterance.normals or any(
            act.meaning == "cancel" and act.end - act.start > 1 for act in message.acts
        )
        return self.opening(
            Message(message.utterance, message.senses), situation, graph, "instead" if drops_current else "now"
        )

    def _from_meaning(self, message: Message, acts: list[str], least: float = 0) -> Reading | None:
        meaning = self._gist.of(message.senses.vector())
        if "withheld" in acts and meaning.act == "cancel":
            return None
        is_sure = meaning.score >= max(least, _SURE_OF_AN_ACT.get(meaning.act, _USUALLY_SURE)) and meaning.lead > 0.1
        if is_sure and meaning.act in (*_REQUESTS, *_PLEASANTRIES, "question", "no"):
            return Reading((Signal(meaning.act), *_feelings(acts)), meaning.score > _SURE_OVER_FREE_TEXT)  # type: ignore[arg-type]
        return None

    def _outside_questions(self, message: Message, taken: list[Taken], graph: Graph) -> list[Taken]:
        """The day in "what does it cost on Sunday?" is not an answer."""
        cues = self._cues(graph)

        def is_in_question(each: Taken) -> bool:
            clause = message.clause_at(each.start)
            suggests = message.utterance.normals[clause.start : each.start][1:2] == ["about"]
            return clause.asks in QUESTION and not suggests and any(map(cues.is_foreign, message.left(clause.words)))

        return [each for each in taken if not is_in_question(each)]

    def _doubted_if_conditional(self, message: Message, taken: Taken) -> Command:
        command = taken.command
        assert command
        words = message.left(message.clause_at(taken.start).words)
        is_conditional = any(word in ("if", "unless", "provided", "assuming") for word in words[1:]) and not {
            "see",
            "know",
            "check",
            "wondering",
        } & set(words)
        if isinstance(command, SetValue) and is_conditional:
            return Unclear(command.name, "unsure", (command.value,))
        return command


def _has_loose_number(message: Message) -> bool:
    return any(message.free[index] and word.text[0].isdigit() for index, word in enumerate(message.utterance.words))


def _feelings(acts: list[str]) -> tuple[Command, ...]:
    return tuple(Feeling(act) for act in FEELINGS if act in acts)[:1]  # type: ignore[arg-type]


def _from_acts(acts: list[str]) -> Reading | None:
    if "farewell" in acts and "yes" not in acts:
        acts = [*acts, "cancel"]
    if "cancel" in acts and ("withheld" in acts or "hedge" in acts or "hold_on" in acts):
        acts = [act for act in acts if act != "cancel"]
    ranked = [act for act in (*_REQUESTS, "no", *_PLEASANTRIES, "yes") if act in acts]
    commands = (*(Signal(act) for act in ranked[:1]), *_feelings(acts))  # type: ignore[arg-type]
    return Reading(commands) if commands else None
