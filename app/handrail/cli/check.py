"""`handrail check`"""

import asyncio
import logging
import os
import sys
from argparse import Namespace

from handrail.checking.project import check_project
from handrail.settings import Settings


def run(arguments: Namespace) -> None:
    # A server that does not answer is reported at its line, so the SDK need not say so too.
    logging.getLogger("mcp").setLevel(logging.CRITICAL)
    report = asyncio.run(check_project(Settings(os.environ, arguments.graphs), arguments.token, arguments.offline))
    for problem in report.problems:
        print(problem, flush=True)
    if count := len(report.problems):
        sys.exit(f"{count} problem{'s' * (count > 1)}.")
    unasked = " The tool servers were not asked." * arguments.offline
    print(f"No problems in {', '.join(report.project.graphs)}.{unasked}")
