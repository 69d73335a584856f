"""The local tier: from a message to commands, with no model but the small sentence model."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

from handrail.dialogue.commands import Clarify, Pick, SetAside, SetValue, Signal, Start, Unclear
from handrail.dialogue.conversation import Option
from handrail.fields.base import Context, FieldSpec
from handrail.fields.utterance import Utterance
from handrail.graphs.graph import Graph
from handrail.graphs.linking import family
from handrail.graphs.loading import Project
from handrail.understanding.acts import FEELINGS, REQUESTS, commands_for, feelings, standing_acts
from handrail.understanding.answers import Answer, by_meaning, has_loose_number, not_understood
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
from handrail.understanding.topics import Task, Topics
from handrail.understanding.values import ValueReader

_OFF_TOPIC = Reading((Signal("off_topic"),))
_CODE = re.compile(r"(?<=\s)[\w#-]{0,12}\d{3}[\w-]{0,24}")
_AS_NEAR_AS_AN_ACT, _A_LIKELY_TASK = 0.1, 0.5


class LocalReader:
    def __init__(self, project: Project, embedder: Embedder) -> None:
        self._project, self._embedder = project, embedder
        self._tagger, self._gist, self.router = Tagger(embedder), Gist(embedder), Router(project, embedder)
        self._cues = cache(Cues)
        self._family = cache(lambda graph: family(graph, project.graphs).values())
        self._topics = Topics(project, embedder, self.router, self._gist)

    def message(self, text: str) -> Message:
        utterance = Utterance(text)
        return Message(utterance, MessageSenses(utterance, self._embedder, self._tagger))

    def read(self, text: str, situation: Situation, intent: str | None = None) -> Reading:
        message, variables = self.message(text), situation.variables
        if intent and not (variables and situation.conversation.intent == intent):
            return self.opening(message, situation, self._project.startable[intent])
        if not message.utterance.words:
            return not_understood(message, [])
        if situation.question.options and (reading := self._among_options(message, situation)):
            return reading
        return (
            self._in_task(message, situation, variables.graph) if variables else self._before_task(message, situation)
        )

    def opening(
        self, message: Message, situation: Situation, graph: Graph, when: Literal["now", "instead"] = "now"
    ) -> Reading:
        """Starts a graph, with the values that the message already gives."""
        situation = situation.at_start_of(graph)
        assert situation.variables
        reader = ValueReader(message, situation, situation.variables, self._cues(graph))
        values = [each.command for each in reader.read() if isinstance(each.command, SetValue | Unclear)]
        aside = list(self._for_others(message, situation, self._family(graph)))
        commands = (Start(graph.name, graph.version, when), *values, *aside, *feelings(standing_acts(message)))
        return Reading(commands, not reader.passed_over and not (graph.fields and has_loose_number(message)))

    def _for_others(self, message: Message, situation: Situation, graphs: Iterable[Graph]) -> Iterator[SetAside]:
        """Words that the graph in hand had no use for may be values of one that runs it, or that it runs."""
        for graph in graphs:
            if message.content_outside_acts() and (there := situation.at_start_of(graph)).variables:
                for each in ValueReader(message, there, there.variables, self._cues(graph)).read():
                    if isinstance(each.command, SetValue) and each.name not in graph.per_item:
                        yield SetAside(graph.name, each.name, each.command.value)

    def _among_options(self, message: Message, situation: Situation) -> Reading | None:
        """A click, or the answer to "which did you mean?"."""
        question, text = situation.question, message.utterance.text
        if question.kind == "choice" and {each.value for each in question.options}.issuperset(text.split(",")):
            return Reading((Pick(question.fields[0], text),))
        chosen = next((each for each in question.options if text == each.value), None)
        chosen = chosen or next((each for each in question.options if text.casefold() == each.label.casefold()), None)
        if not chosen and (question.kind == "intent" or question.candidates):
            chosen = self._pointed_at(message.afresh(), situation)
        if not chosen:
            return None
        if question.kind == "intent":
            graph = self._project.startable.get(chosen.value)
            return self.opening(self.message(question.about), situation, graph) if graph else None
        if question.kind == "choice":
            return Reading((Pick(question.fields[0], chosen.value),))
        fields = situation.variables.graph.fields if situation.variables else {}
        value = question.candidates[question.options.index(chosen)] if question.candidates else chosen.value
        name = next(
            (
                name
                for name in question.fields
                if name in fields and (question.candidates or value in fields[name].choices)
            ),
            None,
        )
        return Reading((SetValue(name, [value] if fields[name].multiple else value),)) if name else None

    def _pointed_at(self, message: Message, situation: Situation) -> Option | None:
        question, variables = situation.question, situation.variables
        if len(question.options) == 1:
            is_yes = consent(message, standing_acts(message), question.text, self._gist).verdict == "yes"
            return question.options[0] if is_yes else None
        graph = variables.graph if variables else next(iter(self._project.startable.values()))
        now = variables.now if variables else situation.moment.now
        context = Context(FieldSpec(type="choose"), now, graph.locale, True, message.free, message.senses)
        offers = list(zip(question.options, question.candidates or [None] * len(question.options), strict=True))
        if not (mention := find_option(message.utterance, offers, context)):
            return None
        message.explain(mention.start, mention.end)
        is_whole = len(message.content_outside_acts()) <= (question.kind == "intent")
        return next((each for each in question.options if is_whole and each.value == mention.value), None)

    def _before_task(self, message: Message, situation: Situation) -> Reading:
        if tasks := self._topics.tasks(message) or self._task_without_codes(message):
            (graph, words), *others = tasks
            first = self.opening(self._part(message, words) if others else message, situation, graph)
            if graph.name in (each.value for each in situation.question.options):
                # The message that led to the question may hold values too.
                start, *earlier = self.opening(self.message(situation.question.about), situation, graph).commands
                first = first._replace(commands=(start, *earlier, *first.commands[1:]))
            later = [Start(other.name, other.version, "later") for other, _ in others if situation.may_use(other)]
            return first._replace(commands=(*first.commands, *later))
        if not any(word.isalpha() for word in message.utterance.normals) and not message.acts:
            return not_understood(message, [])
        acts, vector = standing_acts(message), message.senses.vector()
        near = tuple(graph.name for graph in self._topics.route(message).near if situation.may_use(graph))
        act_nearness = self._gist.classifier.nearness(vector, self._gist.of(vector).act)
        is_nearer_a_task = bool(near) and self.router.nearness(vector) + _AS_NEAR_AS_AN_ACT > min(
            act_nearness, _A_LIKELY_TASK + _AS_NEAR_AS_AN_ACT
        )
        # A whole set phrase, such as "never mind", is that phrase. One word, such as "cancel", may name a task.
        is_nearer_a_task &= not any(act.end - act.start == len(message.utterance) > 1 for act in message.acts)
        if not message.content_outside_acts() and not is_nearer_a_task and (commands := commands_for(acts)):
            return Reading(commands)
        if self._topics.is_elsewhere(message, None):
            return _OFF_TOPIC
        if not is_nearer_a_task and (reading := by_meaning(message, acts, self._gist)):
            return reading
        if near:
            return Reading((Clarify(near, message.utterance.text), *feelings(acts)), False)
        commands = commands_for([act for act in acts if act in (*REQUESTS, *FEELINGS)])
        return Reading(commands, False) if commands else not_understood(message, acts)

    def _task_without_codes(self, message: Message) -> list[Task]:
        """An order number means nothing to the sentence model, and draws a message away from every example."""
        text = _CODE.sub("", message.utterance.text)
        graph = self._topics.route(self.message(text)).graph if text != message.utterance.text else None
        return [Task(graph, range(len(message.utterance)))] if graph else []

    def _part(self, message: Message, words: range) -> Message:
        return self.message(message.utterance.quote(words.start, words.stop))

    def _in_task(self, message: Message, situation: Situation, graph: Graph) -> Reading:
        answer = Answer(message, situation, self._cues(graph), self._gist)
        root = self._project.graphs.get(situation.conversation.intent or "", graph)
        if answer.may_be_about_something_else:
            if task := self._topics.other_task(message, root, answer.is_given, answer.has_values):
                return self._switch(message, situation, *task, answer.is_given)
            if answer.may_be_off_topic and self._topics.is_elsewhere(message, graph):
                return _OFF_TOPIC
        return self._with_values_for_others(answer, message, situation, root, graph)

    def _with_values_for_others(
        self, answer: Answer, message: Message, situation: Situation, root: Graph, graph: Graph
    ) -> Reading:
        reading = answer.reading()
        is_lost = not reading.is_confident and reading.commands == (Signal("not_understood"),)
        if not (self._family(root) and (is_lost or (answer.has_values and situation.asked))):
            return reading
        held = {run.graph: run.values for run in situation.conversation.all_runs}
        others = [each for each in (root, *self._family(root)) if each.name != graph.name]
        aside = [
            each for each in self._for_others(message, situation, others) if each.name not in held.get(each.graph, ())
        ]
        if aside and is_lost:
            return reading._replace(commands=(Signal("acknowledged"), *aside))
        return reading._replace(commands=(*aside, *reading.commands))

    def _switch(
        self, message: Message, situation: Situation, graph: Graph, words: range, after_answer: bool
    ) -> Reading:
        if after_answer and situation.variables:
            rest = self._part(message, range(words.start) if words.start else range(words.stop, len(message.utterance)))
            reading = Answer(rest, situation, self._cues(situation.variables.graph), self._gist).reading()
            # Before the answer, because a yes may finish the task in hand.
            return reading._replace(commands=(Start(graph.name, graph.version, "later"), *reading.commands))
        gives_up = any(act.meaning == "cancel" and act.end - act.start > 1 for act in message.acts)
        return self.opening(
            message.afresh(),
            situation,
            graph,
            "instead" if gives_up or "instead" in message.utterance.normals else "now",
        )
