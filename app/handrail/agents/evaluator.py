"""The evaluator: it takes a call's values out of its result, and accounts for checks and transitions."""

import logging
from typing import Any

from handrail.agents.log import AgentLog
from handrail.dialogue.events import Judge, Judged, Note
from handrail.dialogue.variables import Variables
from handrail.graphs.expressions import evaluate
from handrail.graphs.schema import Call
from handrail.llm.gateway import Consultation
from handrail.llm.prompts import build_prompt, object_of
from handrail.understanding.model_prompt import known_values, today

process_log = logging.getLogger(__name__)


class Evaluator:
    def saved_values(self, action: Call, result: Any, variables: Variables) -> dict[str, Any]:
        saved: dict[str, Any] = evaluate(action.save, variables.plus(result=result))
        return saved

    async def judge(self, effect: Judge, variables: Variables, models: Consultation) -> Judged:
        """Without an answer there is no verdict, and the step does not pass."""
        schema = object_of(holds={"type": "boolean"})
        prompt = build_prompt(
            "judge_rule", schema, rule=effect.rule, known=known_values(variables), today=today(variables)
        )
        answer = await models.ask("evaluator", prompt)
        return Judged(effect.rule, answer["holds"] if answer else None)

    def account_for(self, notes: list[Note], log: AgentLog) -> None:
        for note in notes:
            if note.what == "error":
                process_log.error("A graph failed at the node %s: %s", note.node, note.detail)
            column = "detail" if note.holds else "error_message"
            log.add("evaluator", note.what, note.node, success=note.holds, **{column: note.detail})
