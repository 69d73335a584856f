"""The worker: it makes the tool calls, and puts the graph's questions to the user."""

import logging

from handrail.agents.authenticator import Caller
from handrail.agents.log import AgentLog, redacted_arguments, shape
from handrail.dialogue.conversation import Conversation
from handrail.dialogue.events import Perform, Reply
from handrail.tools.results import ToolResult
from handrail.tools.toolbox import Toolbox

process_log = logging.getLogger(__name__)

_ACTIONS = {"fields": "collect_data", "choice": "present_options", "confirmation": "confirm", "human": "hand_over"}


class Worker:
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox

    async def call_tool(self, perform: Perform, caller: Caller, key: str | None, log: AgentLog) -> ToolResult:
        call, action = perform.call, perform.action
        result = await self._toolbox.call(call, caller.token, key)
        succeeded = result.status == "succeeded"
        if not succeeded:
            process_log.warning("%s: %s. %s", call.tool, result.status.replace("_", " "), result.cause)
        log.add(
            "worker",
            "mcp_undo" if call.undoes else "mcp_call",
            perform.place and perform.place.node,
            success=succeeded,
            mcp_tool_name=call.tool,
            mcp_tool_args=redacted_arguments(action, call.arguments),
            mcp_tool_result=shape(result.value) if succeeded else None,
            error_message=result.cause,
            detail=result.status,
            natural_response=action.status.source if action and action.status else None,
        )
        return result

    def present(self, conversation: Conversation, reply: Reply, log: AgentLog) -> None:
        question, run = conversation.question, conversation.latest_run
        action = _ACTIONS.get(question.kind, "respond") if question else "summarize"
        log.add("worker", action, run.place.node if run else None, natural_response=reply.template)
