"""What is known when a message arrives: the task in hand, and the question that the message answers."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from handrail.dialogue.conversation import Conversation, Moment, Question, Run
from handrail.dialogue.scene import Catalog
from handrail.dialogue.variables import Variables, slot
from handrail.graphs.graph import Graph

NO_QUESTION = Question("intent")


@dataclass(slots=True)
class Situation:
    conversation: Conversation
    moment: Moment
    timezone: str | None
    variables: Variables | None
    """Those of the task in hand."""
    question: Question
    is_stale: bool
    """Whether the user had not yet seen the last reply."""
    may_use: Callable[[Graph], bool]

    @classmethod
    def of(
        cls,
        catalog: Catalog,
        conversation: Conversation,
        moment: Moment,
        timezone: str | None,
        reply_to: int,
        may_use: Callable[[Graph], bool],
    ) -> "Situation":
        timezone = timezone or conversation.timezone
        run = conversation.runs[-1] if conversation.runs else None
        variables = Variables(catalog.versions[run.version], run, moment, timezone) if run else None
        is_stale = reply_to != conversation.turn or conversation.underway is not None
        question = {0: conversation.question, 1: conversation.earlier_question}.get(
            conversation.turn - reply_to
        ) or NO_QUESTION
        if is_stale and variables and question.kind == "fields":
            # What has been answered since is no longer being asked.
            unanswered = tuple(
                name
                for name in question.fields
                if name in variables.graph.fields and slot(name, question.item) not in variables.run.values
            )
            is_same_item = conversation.question is not None and conversation.question.item == question.item
            question = replace(question, fields=unanswered) if unanswered and is_same_item else NO_QUESTION
        return cls(conversation, moment, timezone, variables, question, is_stale, may_use)

    def at_start_of(self, graph: Graph) -> "Situation":
        """The situation in which an opening message is read for a graph's values."""
        run = next((run for run in self.conversation.runs if run.version == graph.version), None)
        variables = Variables(graph, run or Run(0, graph.name, graph.version, graph.start), self.moment, self.timezone)
        return Situation(
            self.conversation, self.moment, self.timezone, variables, NO_QUESTION, self.is_stale, self.may_use
        )

    @property
    def asked(self) -> tuple[str, ...]:
        return self.question.fields if self.question.kind in ("fields", "choice") else ()
