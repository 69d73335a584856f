"""The critic: it holds commands to the boundaries before anything runs, and a call's result to its purpose."""

from collections.abc import Sequence
from typing import Any

from handrail.agents.consulting import numbered_rules
from handrail.agents.log import AgentLog
from handrail.dialogue.commands import Command, End, Pick, Signal
from handrail.dialogue.conversation import Conversation, Question
from handrail.dialogue.scene import Catalog
from handrail.graphs.graph import Graph, Place
from handrail.graphs.schema import Call
from handrail.llm.gateway import Consultation
from handrail.llm.prompts import build_prompt, object_of

_ANSWERS = (Signal("yes"), Signal("no"), Signal("skip"), Signal("conditional_yes"))
# No rule may keep someone from answering yes or no, from leaving, or from reaching a person.
_ALWAYS_ALLOWED = (Signal("yes"), Signal("no"), Signal("cancel"), Signal("person"))


class Critic:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        # Before a graph starts, the most patient graph sets the limits.
        boundaries = [graph.definition.boundaries for graph in catalog.project.startable.values()]
        self._first_limits = (
            max(each.max_turns for each in boundaries),
            max(_strikes(each.off_topic_limit) for each in boundaries),
        )

    async def apply_rules(
        self,
        commands: tuple[Command, ...],
        text: str,
        question: Question,
        graph: Graph,
        models: Consultation,
        log: AgentLog,
    ) -> tuple[Command, ...]:
        """Holds a message to the graph's rules in plain language. Without a verdict, it passes."""
        rules = graph.definition.boundaries.rules
        is_click = any(text == option.value for option in question.options) and question.kind != "intent"
        if not rules or is_click or all(command in _ALWAYS_ALLOWED for command in commands):
            return commands
        schema = object_of(broken={"type": "integer", "enum": list(range(len(rules) + 1))})
        # A task that is chosen from a list takes its values from the message that led to the list.
        message = f"{question.about}\n{text}".strip()
        prompt = build_prompt(
            "check_rules", schema, rules=numbered_rules(graph), question=question.text, message=message
        )
        if not (answer := await models.ask("critic", prompt)) or not answer["broken"]:
            return commands
        log.add("critic", "rule_broken", success=False, error_message=rules[int(answer["broken"]) - 1])
        ways_out = (command for command in commands if command in (Signal("cancel"), Signal("person")))
        return (Signal("rule_broken"), *ways_out)

    def review_conversation(
        self, commands: Sequence[Command], conversation: Conversation, is_stale: bool, log: AgentLog
    ) -> tuple[Command, ...]:
        reviewed = tuple(commands)
        if is_stale and any(map(_answers_one_turn, commands)):
            reviewed = (*(command for command in commands if not _answers_one_turn(command)), Signal("stale"))
        most_turns, most_strikes = self._limits(conversation)
        off_topic = Signal("off_topic") in commands
        if conversation.waiting_for_person or conversation.pending:
            pass
        elif conversation.turn >= most_turns:
            reviewed = (End("max_turns"),)
        elif off_topic and conversation.strikes + 1 >= most_strikes:
            reviewed = (End("off_topic"),)
        objection = None
        if reviewed != tuple(commands) or off_topic:
            objection = (
                reviewed[0].reason if isinstance(reviewed[0], End) else "off_topic" if off_topic else "stale_answer"
            )
        node = conversation.runs[-1].place.node if conversation.runs else None
        log.add("critic", "review_conversation", node, success=not objection, error_message=objection)
        return reviewed

    def _limits(self, conversation: Conversation) -> tuple[float, float]:
        if not conversation.runs:
            return self._first_limits
        # Turns are counted for the whole conversation, so each task in it brings its own allowance.
        versions = {run.graph: run.version for run in conversation.all_runs}.values()
        turns = sum(self._catalog.versions[version].definition.boundaries.max_turns for version in versions)
        return turns, _strikes(
            self._catalog.versions[conversation.runs[-1].version].definition.boundaries.off_topic_limit
        )

    def review_worker_output(
        self, graph: Graph, place: Place, action: Call, saved: dict[str, Any], log: AgentLog
    ) -> bool:
        """Whether a call that reported success produced what it was to save."""
        empty = {name for name, value in saved.items() if value is None}
        if empty:
            expected = graph.tested_after(place)
            # A look-up may find only some of its values, or none if the graph then tests for that.
            excused = action.effect == "read" and (empty != set(saved) or empty & expected)
            empty = set() if excused else empty - expected
        fault = f"The result has nothing for {', '.join(sorted(empty))}" if empty else None
        log.add("critic", "review_worker_output", place.node, success=not empty, error_message=fault)
        return not empty


def _answers_one_turn(command: Command) -> bool:
    return command in _ANSWERS or isinstance(command, Pick)


def _strikes(limit: int | str) -> float:
    return limit if isinstance(limit, int) else float("inf")
