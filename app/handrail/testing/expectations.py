"""Holding a turn to what its test expects."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import ndiff
from typing import Any

from handrail.dialogue.conversation import ToolCall
from handrail.testing.schema import Awaited, Expectation, ExpectedCall
from handrail.testing.values import same, to_yaml, typed
from handrail.turns.messages import TurnReply


@dataclass(frozen=True)
class Observed:
    reply: TurnReply
    state: dict[str, Any]
    calls: list[ToolCall]
    faults: list[str]


def unmet(expectation: Expectation, observed: Observed) -> Iterator[tuple[str, str]]:
    """Each key that does not hold, and how."""
    reply = observed.reply
    said = _squeezed(reply.response)
    facts = {"intent": reply.intent, "node": reply.current_node, "end_reason": reply.end_reason, "refused": None}
    facts |= {"outcome": reply.outcome}
    for key, expected in expectation.given.items():
        match key:
            case "reply" if _squeezed(expected) != said:
                yield key, _difference(key, expected.strip(), reply.response)
            case "reply_has" | "reply_lacks":
                for part in expected:
                    if (_squeezed(part).casefold() in said.casefold()) != (key == "reply_has"):
                        verb = "lacks" if key == "reply_has" else "should not have"
                        yield key, f'The reply {verb} "{part}". It is:\n{reply.response}'
            case "awaiting" | "state" | "calls":
                wanted, actual = _comparable(key, expected, observed)
                if not same(wanted, actual):
                    yield key, _difference(key, typed(wanted), actual)
            case _ if key in facts and expected != facts[key]:
                yield key, _difference(key, expected, facts[key])


def _comparable(key: str, expected: Any, observed: Observed) -> tuple[Any, Any]:
    """Both sides, without what the test leaves open."""
    if key == "state":
        return expected, _only(expected, observed.state)
    if key == "calls":
        return _calls(expected, observed.calls)
    return _awaiting(expected, observed.reply)


def _only(expected: dict[str, Any], actual: dict[str, Any]) -> dict[str, Any]:
    return {name: actual.get(name) for name in expected}


def _awaiting(expected: Awaited | None, reply: TurnReply) -> tuple[Any, Any]:
    wanted, actual = expected and expected.given, reply.awaiting and reply.awaiting.model_dump(mode="json")
    if not (expected and wanted and actual):
        return wanted, actual
    actual["options"] = [option["label"] for option in actual.get("options", [])]
    shown = _only(wanted, actual | {"values": _only(expected.values, actual.get("values", {}))})
    return {"kind": actual["kind"]} | wanted, {"kind": actual["kind"]} | shown


def _calls(expected: list[ExpectedCall], made: list[ToolCall]) -> tuple[Any, Any]:
    def entry(tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        return {"call": tool} | ({"with": arguments} if arguments else {})

    actual = [entry(call.tool, call.arguments) for call in made]
    for index, (wanted, call) in enumerate(zip(expected, made, strict=False)):
        if wanted.call == call.tool:
            actual[index] = entry(call.tool, _only(wanted.arguments, call.arguments))
    return [entry(each.call, each.arguments) for each in expected], actual


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _difference(key: str, expected: Any, actual: Any) -> str:
    lines = ndiff(to_yaml({key: expected}).splitlines(), to_yaml({key: actual}).splitlines())
    return "\n".join([f"`{key}` differs (- expected, + actual):", *(line.rstrip() for line in lines)])
