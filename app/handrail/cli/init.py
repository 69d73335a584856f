"""`handrail init`"""

import json
import shlex
from argparse import Namespace
from pathlib import Path

from handrail.checking.editor_schema import graph_schema
from handrail.errors import SetupError

_TEMPLATE = Path(__file__).with_name("template")
_FILES = {
    "callback.yaml": "a task, as a graph",
    "tools.py": "the tool that it calls, as an MCP server",
    "mcp.json": "how to reach that server",
    "tests/callback.yaml": "two conversation tests",
}
_SCHEMA = "graph.schema.json"
_NEXT = {"check": "find mistakes", "test": "run the tests", "chat": "talk to it", "serve --graphs": "serve it"}


def run(arguments: Namespace) -> None:
    folder: Path = arguments.folder
    contents = {name: (_TEMPLATE / name).read_text(encoding="utf-8") for name in _FILES}
    contents[_SCHEMA] = json.dumps(graph_schema(), indent=2) + "\n"
    _write(folder, contents)
    print(f"Wrote a project in {folder}:\n")
    _print_columns(_FILES | {_SCHEMA: "completion for editors"})
    print("\nNext:\n")
    _print_columns({f"handrail {command} {shlex.quote(str(folder))}": f"# {why}" for command, why in _NEXT.items()})


def _write(folder: Path, contents: dict[str, str]) -> None:
    try:
        if taken := [name for name in contents if (folder / name).exists()]:
            raise SetupError(f"{folder} already has {', '.join(taken)}. Nothing was written. Name another folder.")
        (folder / "tests").mkdir(parents=True, exist_ok=True)
        for name, text in contents.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise SetupError(f"Cannot write {error.filename}: {error.strerror}. Name another folder.") from None


def _print_columns(rows: dict[str, str]) -> None:
    width = max(map(len, rows))
    for left, right in rows.items():
        print(f"  {left:{width}}  {right}")
