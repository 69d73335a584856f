"""How agents reach their models: every call goes into the log, and no graph relies on a model that is not there."""

from collections.abc import Iterator

from handrail.agents.log import AgentLog
from handrail.graphs.document import GraphError, Location, Problem
from handrail.graphs.graph import Graph
from handrail.graphs.loading import Project
from handrail.llm.completion import Completion
from handrail.llm.config import ModelConfig, Role
from handrail.llm.gateway import Consultation, Gateway
from handrail.llm.prompts import room_for, tokens_in


def consult(gateway: Gateway, tenant: str, log: AgentLog) -> Consultation:
    def record(role: Role, purpose: str, completion: Completion) -> None:
        log.add(
            role,
            purpose,
            success=not completion.fault,
            error_message=completion.fault,
            model=completion.model,
            prompt_tokens=completion.prompt_tokens,
            completion_tokens=completion.completion_tokens,
        )

    return Consultation(gateway, tenant, record)


def numbered_rules(graph: Graph) -> str:
    return "\n".join(f"{number}. {rule}" for number, rule in enumerate(graph.definition.boundaries.rules, 1))


def require_models(project: Project, config: ModelConfig) -> None:
    graphs = [graph for graph in project.graphs.values() if graph.needs_model]
    if problems := [problem for graph in graphs for problem in _problems(graph, config)]:
        raise GraphError(problems)


def _problems(graph: Graph, config: ModelConfig) -> Iterator[Problem]:
    for role, location in _plain_language(graph):
        if role not in config.roles:
            yield graph.document.problem(
                location,
                f"A rule in plain language needs the {role}'s model, and none is configured. "
                "Set OPENAI_API_KEY or OPENAI_BASE_URL, or remove the rule.",
            )
    if tokens_in(numbered_rules(graph)) > room_for("check_rules", "rules"):
        message = "These rules are too long to be sent whole. Shorten them to about 150 words in all."
        yield graph.document.problem(["boundaries", "rules"], message)


def _plain_language(graph: Graph) -> Iterator[tuple[Role, Location]]:
    if graph.definition.boundaries.rules:
        yield "critic", ["boundaries", "rules"]
    checks = {("fields", name): field.checks for name, field in graph.fields.items()}
    checks |= {("nodes", name): node.checks for name, node in graph.definition.nodes.items()}
    for owner, listed in checks.items():
        for index, check in enumerate(listed):
            if check.rule:
                yield "evaluator", [*owner, "validate", index, "rule"]
