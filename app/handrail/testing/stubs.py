"""Tools and models that answer as a test says."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from handrail.agents.evaluator import Evaluator
from handrail.dialogue.conversation import ToolCall
from handrail.dialogue.variables import Variables
from handrail.graphs.schema import Call
from handrail.llm.completion import Completion
from handrail.llm.config import Assignment
from handrail.llm.prompts import Prompt
from handrail.testing.schema import Stub, Turn
from handrail.testing.values import has
from handrail.tools.results import ToolResult
from handrail.tools.toolbox import Toolbox


class _Saved(dict[str, Any]):
    """In place of a result, the variables that a call took from it."""


class StubbedTools(Toolbox):
    def __init__(self) -> None:
        super().__init__({})
        self.use({})

    def use(self, stubs: Mapping[str, list[Stub]]) -> None:
        self._stubs = stubs
        self._uses: Counter[tuple[str, int]] = Counter()
        self.calls: list[ToolCall] = []
        self.unstubbed: list[ToolCall] = []

    async def call(self, call: ToolCall, token: str, key: str | None) -> ToolResult:
        self.calls.append(call)
        if not (stub := self._next_stub(call)):
            self.unstubbed.append(call)
            return ToolResult("not_sent", cause="The test has no stub for this call")
        if "error" in stub.given:
            return ToolResult("failed", stub.error, "The tool answered with an error")
        if "fault" in stub.given:
            return ToolResult(stub.fault, cause="The test's stub says so")
        return ToolResult("succeeded", _Saved(stub.saved) if "saved" in stub.given else stub.result)

    def _next_stub(self, call: ToolCall) -> Stub | None:
        """The first stub that fits, and those with the same `with`, answer in turn. The last goes on answering."""
        stubs = self._stubs.get(call.tool, [])
        first = next((index for index, stub in enumerate(stubs) if has(stub.arguments, call.arguments)), None)
        if first is None:
            return None
        sequence = [stub for stub in stubs if stub.arguments == stubs[first].arguments]
        self._uses[call.tool, first] += 1
        return sequence[min(self._uses[call.tool, first], len(sequence)) - 1]


class StubbedEvaluator(Evaluator):
    def saved_values(self, action: Call, result: Any, variables: Variables) -> dict[str, Any]:
        if isinstance(result, _Saved):
            return {name: result.get(name) for name in action.save}
        return super().saved_values(action, result, variables)


@dataclass(frozen=True)
class StubbedModel:
    """Gives a turn's verdicts on rules in plain language."""

    turn: Turn

    async def complete(self, assignment: Assignment, prompt: Prompt) -> Completion:
        verdicts: dict[str, Any] = {
            "judge_rule": {"holds": self.turn.rules_hold},
            "check_rules": {"broken": int(self.turn.breaks_rule)},
        }
        return Completion(assignment.model, answer=verdicts.get(prompt.name))
