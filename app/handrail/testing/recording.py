"""A conversation that has happened, written as a test."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import Any

from handrail.agents.secrets import MASK, Secrets
from handrail.dialogue.commands import SetValue, Signal, Start, Unclear
from handrail.dialogue.conversation import ToolCall
from handrail.dialogue.events import Failed, NotSent, Outcome, Succeeded, TokenRefused
from handrail.errors import SetupError
from handrail.graphs.document import GraphError
from handrail.graphs.loading import Project
from handrail.settings import Settings
from handrail.testing.cases import parse_cases
from handrail.testing.history import Exchange
from handrail.testing.running import open_runner
from handrail.testing.values import to_json, to_yaml
from handrail.tools.results import ToolResult
from handrail.turns.messages import TurnReply

_MASKS = re.compile(r"\[secret[^\]]*\](?:[ -]*\[secret\])*")
_MADE_UP_SECRETS = [*("123456789012"[:length] for length in (6, *range(3, 13))), "ABC123", "ABCD1234"]
_TOKENS_OWN = ("exp", "iat", "nbf", "iss", "aud", "jti")
_FAULTS: dict[type, str] = {NotSent: "not_sent", TokenRefused: "refused"}


@dataclass(frozen=True)
class Recording:
    source: str
    notes: list[str]
    """What the author must know. They also head the source, as comments."""


async def record(
    name: str,
    exchanges: Sequence[Exchange],
    settings: Settings,
    project: Project,
    results: Sequence[tuple[ToolCall, ToolResult]] = (),
) -> Recording:
    """With the tools' `results`, the stubs hold those, and not only what each call saved."""
    if not (answered := [exchange for exchange in exchanges if exchange.reply]):
        raise SetupError("No message has been answered yet, so there is nothing to make a test of.")
    test = _test(name, answered, results)
    notes = list(_fill_in_secrets(test["turns"], answered, project))
    if fault := await _make_it_pass(test, answered, settings, project):
        notes.append(
            f"This test does not pass yet: {fault} A secret may be missing, the graph may have changed, "
            "a turn may have been cut short, or a hosted model may have read a message."
        )
    comments = "".join(f"# {line}\n" for note in notes for line in wrap(" ".join(note.split()), 110))
    return Recording(comments + to_yaml({"tests": [test]}), notes)


def _test(name: str, exchanges: Sequence[Exchange], results: Sequence[tuple[ToolCall, ToolResult]]) -> dict[str, Any]:
    moments = [exchange.message.moment for exchange in exchanges]
    claims = {key: value for moment in moments for key, value in moment.user.items() if key not in _TOKENS_OWN}
    if permissions := next((moment.permissions for moment in moments if moment.permissions), None):
        claims["permissions"] = sorted(permissions)
    tools: dict[str, list[dict[str, Any]]] = {}
    unused = deque(results)
    for call, outcome in (each for exchange in exchanges for each in exchange.calls):
        stub = _stub(outcome)
        # A call whose secret is gone is never made, and so has no result.
        if unused and unused[0][0].tool == call.tool:
            sent, result = unused.popleft()
            if result.status == "succeeded":
                stub = {"result": _without_secrets(result.value, sent, call)}
        tools.setdefault(call.tool, []).append(stub)
    test = {"name": name, "now": moments[0].now.isoformat(timespec="seconds"), "claims": claims, "tools": tools}
    return _filled(test) | {"turns": [_turn(exchange, index) for index, exchange in enumerate(exchanges)]}


def _without_secrets(result: Any, sent: ToolCall, stored: ToolCall) -> Any:
    secrets = {name: value for name, value in sent.arguments.items() if value != stored.arguments.get(name)}
    return Secrets("", values=secrets).removed_from(result)


def _stub(outcome: Outcome) -> dict[str, Any]:
    if isinstance(outcome, Succeeded):
        return {"saved": outcome.saved}
    return {"error": outcome.error} if isinstance(outcome, Failed) else {"fault": _FAULTS.get(type(outcome), "unknown")}


def _turn(exchange: Exchange, index: int) -> dict[str, Any]:
    reply, message = exchange.reply, exchange.message
    assert reply
    turn = _filled(
        {
            "user": exchange.text,
            "new_session": index > 0 and reply.turn == 1,
            "timezone": message.timezone,
            "idle": message.moment.idle,
            "breaks_rule": Signal("rule_broken") in message.commands,
        }
    )
    if any(verdict.holds is False for verdict in exchange.verdicts):
        turn["rules_hold"] = False
    if Signal("stale") in message.commands:
        turn["reply_to"] = max(reply.turn - 2, 0)
    return turn | {"expect": _expectation(reply, [call for call, _ in exchange.calls])}


def _expectation(reply: TurnReply, calls: list[ToolCall]) -> dict[str, Any]:
    def in_the_open(arguments: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in arguments.items() if not _MASKS.search(to_json(value))}

    made = [_filled({"call": call.tool, "with": in_the_open(call.arguments)}) for call in calls]
    expected = {"reply": reply.response, "awaiting": reply.awaiting and reply.awaiting.kind, "calls": made}
    return _filled(expected | {"end_reason": reply.end_reason, "outcome": reply.outcome}) | {"calls": made}


def _filled(mapping: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value}


def _fill_in_secrets(turns: list[dict[str, Any]], exchanges: Sequence[Exchange], project: Project) -> Iterator[str]:
    """The stubs take any value, so one that only fits the field's pattern keeps the test running."""
    secrets = [(name, graph.fields[name].pattern) for graph in project.graphs.values() for name in graph.secrets]
    for number, (turn, exchange) in enumerate(zip(turns, exchanges, strict=True), 1):
        if not _MASKS.search(turn["user"]):
            continue
        answers = {each.name: each for each in exchange.message.commands if isinstance(each, SetValue | Unclear)}
        patterns = [pattern for name, pattern in secrets if name in answers] or [pattern for _, pattern in secrets]
        fitting = (each for each in _MADE_UP_SECRETS for pattern in patterns if re.fullmatch(pattern or "", each))
        advice = f"Fill in a value in place of {MASK}."
        if made_up := next(fitting, None):
            was_mistyped = any(isinstance(each, Unclear) for each in answers.values())
            made_up = made_up[:-1] if was_mistyped else made_up
            turn["user"], advice = _MASKS.sub(made_up, turn["user"]), f"{made_up} is made up, and can be replaced."
        yield f"Turn {number} held a secret, which is never stored. {advice}"


async def _make_it_pass(
    test: dict[str, Any], exchanges: Sequence[Exchange], settings: Settings, project: Project
) -> str | None:
    """Runs the test, and adds details to a turn only while it fails without them. Gives what still fails."""
    details = [_details(exchange) for exchange in exchanges]
    async with open_runner(settings, project) as runner:
        while True:
            try:
                (case,) = parse_cases("the test", to_yaml({"tests": [test]}), project)
            except GraphError as error:
                return error.problems[0].message
            if not (result := await runner.run(case)).problems:
                return None
            index = result.passed_turns
            if not (detail := next(details[index], None)):
                return f"turn {index + 1} goes differently."
            turn = test["turns"][index]
            test["turns"][index] = {"user": turn["user"]} | detail | turn


def _details(exchange: Exchange) -> Iterator[dict[str, Any]]:
    # Whether the request named the intent is not stored.
    yield from ({"intent": each.graph} for each in exchange.message.commands[:1] if isinstance(each, Start))
    yield {"now": exchange.message.moment.now.isoformat()}
