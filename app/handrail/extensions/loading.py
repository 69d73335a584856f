"""A project's tools and field types, from its `extensions.py` and from the program that embeds Handrail."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

from handrail.errors import SetupError
from handrail.extensions.functions import FunctionTool, is_tool
from handrail.fields import FIELD_TYPES
from handrail.fields.base import FieldType
from handrail.graphs.document import GraphError, Problem, read_text

FILE = "extensions.py"


@dataclass(frozen=True)
class Extensions:
    tools: Mapping[str, FunctionTool] = field(default_factory=dict)
    field_types: Mapping[str, FieldType] = field(default_factory=dict)

    @classmethod
    def of(cls, functions: Iterable[Callable[..., Any]], field_types: Mapping[str, FieldType]) -> "Extensions":
        tools: dict[str, FunctionTool] = {}
        for function in functions:
            if not (name := getattr(function, "__name__", "")).isidentifier() or not callable(function):
                raise SetupError(f"{function!r} cannot be a tool. Give a named function or a method.")
            if name in tools:
                raise SetupError(f"Two tools are named `{name}`. Rename one of them.")
            tools[name] = FunctionTool(name, function)
        return cls(tools, {name: _own_type(name, each) for name, each in field_types.items()})

    def __or__(self, other: "Extensions") -> "Extensions":
        return Extensions({**self.tools, **other.tools}, {**self.field_types, **other.field_types})


def load_extensions(folder: Path) -> Extensions:
    if not (path := folder / FILE).exists():
        return Extensions()
    source = read_text(path)
    tools, field_types, problems = dict[str, FunctionTool](), dict[str, FieldType](), list[Problem]()
    for name, value in vars(_imported(path, source)).items():
        try:
            if is_tool(value):
                tools[name] = FunctionTool(name, value)
            elif isinstance(value, FieldType):
                field_types[name] = _own_type(name, value)
        except SetupError as error:
            problems.append(Problem(*_place_of(name, value, path, source), str(error)))
    if problems:
        raise GraphError(problems)
    return Extensions(tools, field_types)


def _own_type(name: str, value: object) -> FieldType:
    if not isinstance(value, FieldType):
        raise SetupError(f"`{name}` is not a field type. Make it with @field_type, or give an instance of FieldType.")
    if name in FIELD_TYPES:
        raise SetupError(f"`{name}` is a built-in field type. Give yours another name.")
    return value


def _imported(path: Path, source: str) -> ModuleType:
    """Like any module it runs once in a process, under a name that no other project's shares."""
    folder = str(path.parent.resolve())
    name = f"handrail_extensions_{hashlib.sha256((folder + source).encode()).hexdigest()[:12]}"
    if name in sys.modules:
        return sys.modules[name]
    if folder not in sys.path:
        # Last, so that a file beside the graphs cannot hide an installed package.
        sys.path.append(folder)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path.absolute())
    try:
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise GraphError([_problem(path, error)]) from None
    return module


def _problem(path: Path, error: BaseException) -> Problem:
    if isinstance(error, SyntaxError):
        return Problem(error.filename or str(path), error.lineno or 1, f"This is not valid Python: {error.msg}.")
    folder = path.parent.resolve()
    own = [frame for frame in extract_tb(error.__traceback__) if Path(frame.filename).resolve().parent == folder]
    file, line = (own[-1].filename, own[-1].lineno or 1) if own else (str(path), 1)
    return Problem(file, line, f"{type(error).__name__}: {error}")


def _place_of(name: str, value: Any, path: Path, source: str) -> tuple[str, int]:
    if code := getattr(inspect.unwrap(value), "__code__", None):
        return code.co_filename, code.co_firstlineno
    starts = (f"def {name}(", f"{name} =", f"{name}:")
    return str(path), next((at for at, line in enumerate(source.split("\n"), 1) if line.startswith(starts)), 1)
