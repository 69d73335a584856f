"""Understanding's one entrance: the local tier, and one model call where that is unsure."""

from handrail.dialogue.commands import Clarify, Command, SetValue, Signal, Start
from handrail.graphs.graph import Graph
from handrail.graphs.loading import Project
from handrail.llm.gateway import Consultation
from handrail.understanding.embeddings import Embedder
from handrail.understanding.local import LocalReader
from handrail.understanding.message import Message
from handrail.understanding.model_advice import Advice
from handrail.understanding.model_languages import Stance, stance_of
from handrail.understanding.model_prompt import reading_prompt
from handrail.understanding.reading import Reading
from handrail.understanding.situation import Situation

_MOST_TASKS = 8


class Interpreter:
    def __init__(self, project: Project, embedder: Embedder) -> None:
        self._graphs, self._local = project.startable, LocalReader(project, embedder)
        self._foreign = [graph for graph in project.startable.values() if graph.locale.language != "en"]

    def message(self, text: str) -> Message:
        return self._local.message(text)

    async def read(
        self,
        text: str,
        situation: Situation,
        intent: str | None,
        models: Consultation | None = None,
        summary: str | None = None,
    ) -> tuple[Command, ...]:
        local = self._local.read(text, situation, intent)
        start = next((each for each in local.commands if isinstance(each, Start) and each.when != "later"), None)
        if not intent and situation.variables and situation.variables.graph.locale.language != "en":
            # The router knows too little of this language to interrupt a task in it.
            start = None
        started = self._graphs[start.graph] if start else None
        language = self._language(started, situation)
        if language != "en" and not start and (plain := self._plain_answer(text, language, situation)):
            return plain
        if not models or not models.has("orchestrator") or (started and not situation.may_use(started)):
            return local.commands
        if local.is_confident and language == "en":
            return local.commands
        message = self._local.message(text)
        if local.is_confident and _needs_no_language(message, situation):
            return _mistrusted(local.commands, stance_of(text, language))

        tasks = [] if start and (intent or language == "en") else self._shortlist(message, situation, local)
        # There is one call, so the fields shown before a task are those of the likeliest.
        likeliest = started or (tasks[0] if language != "en" and not situation.variables else None)
        shown = situation.at_start_of(likeliest) if likeliest else situation
        prompt = reading_prompt(text, shown, tasks, summary)
        if not (answer := await models.ask("orchestrator", prompt)):
            return local.commands if language == "en" else _mistrusted(local.commands, stance_of(text, language))
        advice = Advice(answer, local, message, shown, "message" in prompt.cut)
        task = next((graph for graph in tasks if graph.name == answer["task"]), None)
        if language != "en":
            return _led_by_model(advice, stance_of(text, language), start, task, likeliest)
        if task and any(isinstance(each, Clarify) and each.graphs[0] == task.name for each in local.commands):
            # The router and the model lean the same way.
            return self._local.read(text, situation, task.name).commands
        return advice.in_english(task)

    def _language(self, started: Graph | None, situation: Situation) -> str:
        """Before a task, a message may be in the language of any graph that the caller may use."""
        graph = started or (situation.variables and situation.variables.graph)
        graph = graph or next(filter(situation.may_use, self._foreign), None)
        return graph.locale.language if graph else "en"

    def _plain_answer(self, text: str, language: str, situation: Situation) -> tuple[Command, ...]:
        if (stance := stance_of(text, language)) not in ("yes", "no"):
            return ()
        question, is_yes = situation.question, stance == "yes"
        if question.kind in ("confirmation", "retry"):
            return (Signal("yes" if is_yes else "no"),)
        if is_yes and len(question.options) == 1:
            return self._local.read(question.options[0].value, situation).commands
        fields = situation.variables.graph.fields if situation.variables else {}
        flags = [name for name in situation.asked if name in fields and fields[name].type == "boolean"]
        return (SetValue(flags[0], is_yes),) if flags else ()

    def _shortlist(self, message: Message, situation: Situation, local: Reading) -> list[Graph]:
        offered = [name for each in local.commands if isinstance(each, Clarify) for name in each.graphs]
        in_hand, vector = situation.variables and situation.variables.graph.name, message.senses.vector()
        graphs = [graph for graph in self._graphs.values() if situation.may_use(graph) and graph.name != in_hand]
        graphs.sort(key=lambda graph: (graph.name not in offered, -self._local.router.nearness(vector, graph)))
        return graphs[:_MOST_TASKS]


def _led_by_model(
    advice: Advice, stance: Stance, start: Start | None, task: Graph | None, likeliest: Graph | None
) -> tuple[Command, ...]:
    commands = advice.in_another_language(stance)
    values = tuple(each for each in commands if isinstance(each, SetValue))
    if task and not (start and start.graph == task.name):
        return (Start(task.name, task.version), *(values if task is likeliest else ()))
    if start:
        return (start, *values) if values else advice.local.commands
    return commands if commands and not (likeliest and values) else _mistrusted(advice.local.commands, stance)


def _mistrusted(commands: tuple[Command, ...], stance: Stance) -> tuple[Command, ...]:
    """To the local tier another language looks off topic, and its conditions look like nothing."""
    instead = {"off_topic": Signal("not_understood")}
    instead |= {"yes": Signal("conditional_yes")} if stance == "doubting" else {}
    return tuple(instead.get(each.act, each) if isinstance(each, Signal) else each for each in commands)


def _needs_no_language(message: Message, situation: Situation) -> bool:
    """A click, a button's "yes" or "cancel", or a message such as a phone number or an email address."""
    text = message.utterance.text
    is_command = any((act.start, act.end) == (0, len(message.utterance)) for act in message.acts)
    is_click = any(text in (option.value, option.label) for option in situation.question.options)
    return is_click or is_command or not any(map(str.isalpha, text)) or ("@" in text and " " not in text)
