"""Graphs as one Mermaid flowchart. Its identifiers are numbers, so that no name can be read as a keyword."""

import re
from collections.abc import Iterator, Mapping, Sequence

from handrail.graphs.graph import Graph
from handrail.graphs.schema import Assign, Call, Check, Choose, Collect, Confirm, Handover, Leave, RunGraph, Say, Step

_MOST_CHARACTERS = 60
_SYNTAX = re.compile(r"[^\w ,.:?!'()=+/-]|:(?! )|(?<!\w)_|_(?!\w)|(?<=direction) ")


def flowchart(graphs: Sequence[Graph]) -> str:
    ids = {graph.name: f"g{number}" for number, graph in enumerate(graphs)}
    lines = ["---", "config: {flowchart: {wrappingWidth: 420}}", "---", "flowchart TD"]
    for graph in graphs:
        lines.append(f'  subgraph {ids[graph.name]}["{_escaped(graph.name)}"]')
        lines += [f"    {line}" for line in _nodes(graph, ids[graph.name])]
        lines.append("  end")
    # After every subgraph, because Mermaid puts a box where it is first named.
    lines += [f"  {line}" for graph in graphs for line in _runs(graph, ids)]
    return "\n".join(lines)


def _nodes(graph: Graph, prefix: str) -> Iterator[str]:
    ids = _node_ids(graph, prefix)
    yield f'{prefix}start(("start")) --> {ids[graph.start.node]}'
    for name, node in graph.definition.nodes.items():
        briefs = [_escaped(_shortened(_brief(step))) for step in [*node.actions, *node.checks]]
        yield f'{ids[name]}["{"<br>".join([f"<b>{_escaped(name)}</b>", *briefs])}"]'
        for step in node.steps:
            arrow = "-->" if isinstance(step, Leave) else "-.->"
            for label, target in step.exits:
                yield f"{ids[name]} {arrow}{_edge_label(label)} {ids[target]}"
        if not node.next:
            yield f'{ids[name]} --> {ids[name]}end(["{_escaped(node.outcome or "end")}"])'


def _runs(graph: Graph, ids: Mapping[str, str]) -> Iterator[str]:
    nodes = _node_ids(graph, ids[graph.name])
    for place, step in graph.steps.items():
        if isinstance(step, RunGraph) and step.run in ids:
            yield f"{nodes[place.node]} ==>|run| {ids[step.run]}start"


def _node_ids(graph: Graph, prefix: str) -> dict[str, str]:
    return {name: f"{prefix}n{number}" for number, name in enumerate(graph.definition.nodes)}


def _brief(step: Step) -> str:
    each = f" for each of {step.for_each}" if isinstance(step, Collect | Call) and step.for_each else ""
    match step:
        case Collect():
            return f"collect {', '.join(step.collect)}{each}"
        case Call():
            return f"call {step.call}{each} ({step.effect}{', with undo' if step.undo else ''})"
        case Choose():
            return f"choose {step.choose} from {step.source.source}"
        case Confirm():
            return f"confirm: {step.confirm.source}"
        case Say():
            return f"say: {step.say.source}"
        case Assign():
            return f"set {', '.join(sorted(step.sets))}"
        case Handover():
            return f"handover: {step.handover}"
        case RunGraph():
            return f"run {step.run}"
        case Check() if condition := step.check or step.rule:
            return f"check {condition.source}"
    return type(step).__name__.lower()


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _MOST_CHARACTERS else f"{text[: _MOST_CHARACTERS - 1].rstrip()}…"


def _edge_label(label: str | None) -> str:
    return f'|"{_escaped(label)}"|' if label else ""


def _escaped(text: str) -> str:
    """Mermaid reads quotes, HTML, Markdown, icon names, `style` and `direction` even inside a label."""
    return _SYNTAX.sub(lambda found: f"#{ord(found[0])};", " ".join(text.split()))
