"""`handrail schema`"""

import json
from argparse import Namespace

from handrail.checking.editor_schema import graph_schema


def run(arguments: Namespace) -> None:
    print(json.dumps(graph_schema(), indent=2))
