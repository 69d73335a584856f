"""`handrail graph`"""

from argparse import Namespace

from handrail import demo
from handrail.assembly import field_types_of
from handrail.checking.mermaid import flowchart
from handrail.errors import SetupError
from handrail.graphs.document import suggest
from handrail.graphs.loading import load_project


def run(arguments: Namespace) -> None:
    graphs = load_project(arguments.graphs or demo.GRAPHS, field_types_of(arguments.graphs)).graphs
    if arguments.name and arguments.name not in graphs:
        raise SetupError(f"There is no graph `{arguments.name}`. {suggest(arguments.name, graphs)}")
    print(flowchart([graphs[arguments.name]] if arguments.name else list(graphs.values())))
