"""The evaluator: it takes a call's values out of its result, and accounts for checks and transitions."""

import logging
from typing import Any

from handrail.agents.log import AgentLog
from handrail.dialogue.events import Judge, Judged, Note
from handrail.dialogue.scene import Variables
from handrail.graphs.expressions import evaluate
from handrail.graphs.schema import Call

process_log = logging.getLogger(__name__)


class Evaluator:
    def saved_values(self, action: Call, result: Any, variables: Variables) -> dict[str, Any]:
        saved: dict[str, Any] = evaluate(action.save, variables.plus(result=result))
        return saved

    async def judge(self, effect: Judge, log: AgentLog) -> Judged:
        """Without a model there is no verdict, and the step does not pass."""
        log.add("evaluator", "judge_rule", success=False, error_message="No model is configured")
        return Judged(effect.rule, None)

    def account_for(self, notes: list[Note], log: AgentLog) -> None:
        for note in notes:
            if note.what == "error":
                process_log.error("A graph failed at the node %s: %s", note.node, note.detail)
            column = "detail" if note.holds else "error_message"
            log.add("evaluator", note.what, note.node, success=note.holds, **{column: note.detail})
