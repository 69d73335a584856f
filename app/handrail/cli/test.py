"""`handrail test`"""

import asyncio
import logging
import os
import sys
from argparse import Namespace
from contextlib import AsyncExitStack
from pathlib import Path

from handrail import demo
from handrail.assembly import field_types_of
from handrail.cli.waiting import explaining_a_wait
from handrail.errors import SetupError
from handrail.graphs.loading import load_project
from handrail.settings import Settings
from handrail.testing import reports
from handrail.testing.cases import load_cases
from handrail.testing.running import Result, open_runner


def run(arguments: Namespace) -> None:
    # A failed call is what many tests are about, and a transcript tells the rest.
    logging.getLogger("handrail.agents").setLevel(logging.CRITICAL)
    results = asyncio.run(_run(arguments.graphs, arguments.only))
    failed = sum(bool(result.problems) for result in results)
    print(f"{len(results) - failed} passed, {failed} failed.")
    if arguments.junit:
        _write(arguments.junit, reports.junit(results))
    sys.exit(1 if failed else 0)


async def _run(folder: Path | None, only: str | None) -> list[Result]:
    project = load_project(folder or demo.GRAPHS, field_types_of(folder))
    cases = load_cases((folder or demo.GRAPHS) / "tests", project)
    if only and not (cases := [case for case in cases if only.casefold() in case.script.name.casefold()]):
        raise SetupError(f"No test has `{only}` in its name. Leave out -k to run them all.")
    async with AsyncExitStack() as stack:
        with explaining_a_wait():
            runner = await stack.enter_async_context(open_runner(Settings(os.environ, folder), project))
        results = []
        for case in cases:
            results.append(await runner.run(case))
            print(reports.verdict(results[-1]), flush=True)
        print("" if only else f"\n{reports.reach(runner.coverage)}")
        return results


def _write(path: Path, xml: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(xml)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}. Give --junit another file.") from None
