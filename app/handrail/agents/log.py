"""The agents' audit trail. Nothing that is written here may hold a personal value."""

import re
import time
from typing import Any, Literal

from handrail.graphs.expressions import Expression, map_structure
from handrail.graphs.schema import Call

Role = Literal["authenticator", "orchestrator", "critic", "worker", "evaluator"]

_SCHEMA_KEY = re.compile(r"[a-z_][A-Za-z_]*\d{0,2}")
_MOST_KEYS = 30


class AgentLog:
    def __init__(self) -> None:
        self.entries: list[dict[str, Any]] = []
        self._since = time.perf_counter()

    def add(self, role: Role, action: str, node: str | None = None, *, success: bool = True, **columns: Any) -> None:
        """Agents work one after another, so an entry's duration is the time since the last."""
        began, self._since = self._since, time.perf_counter()
        entry = {"agent_role": role, "agent_action": action, "node_context": node, "success": success}
        self.entries.append(entry | columns | {"duration_ms": round((self._since - began) * 1000)})


def redacted_arguments(action: Call | None, arguments: dict[str, Any]) -> Any:
    """An argument shows which variables it came from, and its value only if the graph fixes it."""
    if action is None:
        return dict.fromkeys(arguments, "[redacted]")

    def redact(expression: Expression) -> Any:
        return f"[{', '.join(sorted(expression.reads))}]" if expression.reads else expression.evaluate({})

    return map_structure(action.arguments, redact)


def shape(value: Any, depth: int = 4) -> Any:
    if isinstance(value, dict) and depth:
        # A key such as an email address or a name is data too.
        keys = list(value)[:_MOST_KEYS]
        return {key if _SCHEMA_KEY.fullmatch(key) else "*": shape(value[key], depth - 1) for key in keys}
    if isinstance(value, list) and depth:
        return [shape(value[0], depth - 1), f"{len(value)} in all"] if value else []
    names = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
    return names.get(type(value))
