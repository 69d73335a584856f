"""Examples that would start two graphs."""

import re
from collections.abc import Iterable, Iterator

from handrail.graphs.document import Problem
from handrail.graphs.graph import Graph


def shared_examples(graphs: Iterable[Graph]) -> Iterator[Problem]:
    firsts: dict[tuple[str, ...], tuple[Graph, int]] = {}
    for graph in graphs:
        for index, example in enumerate(() if graph.definition.internal else graph.definition.examples):
            words = tuple(re.findall(r"\w+", example.casefold())) or (example,)
            first, first_index = firsts.setdefault(words, (graph, index))
            if first is not graph:
                there = first.document.problem(["examples", first_index], "")
                yield graph.document.problem(
                    ["examples", index],
                    f'"{example}" is also an example of `{first.name}` ({there.file}:{there.line}), '
                    "so it starts neither for certain. Reword or remove one of them.",
                )
