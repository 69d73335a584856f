"""`handrail prepare`: the slow part of a first start, done ahead of time. It opens no database and makes no secret."""

import os
from argparse import Namespace

from handrail import demo
from handrail.assembly import field_types_of
from handrail.cli.waiting import explaining_a_wait
from handrail.graphs.loading import load_project
from handrail.settings import Settings
from handrail.understanding.embeddings import Embedder
from handrail.understanding.local import LocalReader


def run(arguments: Namespace) -> None:
    project = load_project(arguments.graphs or demo.GRAPHS, field_types_of(arguments.graphs))
    with explaining_a_wait():
        LocalReader(project, Embedder(Settings(os.environ)))
    print(f"Ready to serve {', '.join(project.graphs)}.")
