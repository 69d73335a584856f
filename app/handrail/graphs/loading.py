"""From files to checked graphs, with every problem of a folder reported at once."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar, cast, get_args

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from handrail.errors import SetupError
from handrail.fields import FIELD_TYPES
from handrail.fields.base import FieldType
from handrail.graphs.checks import find_problems
from handrail.graphs.document import Document, GraphError, Location, Problem, read_text, suggest
from handrail.graphs.expressions import Text
from handrail.graphs.graph import Graph
from handrail.graphs.linking import link_problems
from handrail.graphs.schema import ACTIONS, Definition
from handrail.graphs.wording import wording_findings

T = TypeVar("T")

_EXPECTED = {
    "string_type": "one line of text. If it holds `: ` or begins with a bracket, put it in quotes",
    "list_type": "a list. Begin each item with `- `",
    "dict_type": "a map. Write `key: value` lines under it",
    "model_type": "a map. Write `key: value` lines under it",
    "bool_parsing": "true or false. Write one of those",
    "int_parsing": "a whole number. Write it in digits",
    "float_parsing": "a number. Write it in digits, without a unit",
    "too_short": "given at least one item. Add one",
}


@dataclass(frozen=True)
class Project:
    graphs: Mapping[str, Graph]
    wording: Mapping[str, Text] = field(default_factory=dict)
    field_types: Mapping[str, FieldType] = field(default_factory=lambda: FIELD_TYPES)

    @cached_property
    def startable(self) -> dict[str, Graph]:
        return {name: graph for name, graph in self.graphs.items() if not graph.definition.internal}

    @cached_property
    def remembers(self) -> bool:
        return any(graph.definition.remember for graph in self.graphs.values())


def load_project(folder: Path, field_types: Mapping[str, FieldType] = FIELD_TYPES) -> Project:
    project, problems = survey_project(folder, field_types)
    if problems:
        raise GraphError(problems)
    return project


def survey_project(folder: Path, field_types: Mapping[str, FieldType] = FIELD_TYPES) -> tuple[Project, list[Problem]]:
    """Every graph that could be read, sound or not, and all that is wrong."""
    if not folder.is_dir():
        raise SetupError(f"{folder} is not a folder. Name the folder that holds your graph files.")
    graphs: dict[str, Graph] = {}
    wording: dict[str, Text] = {}
    problems: list[Problem] = []
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() not in (".yaml", ".yml") or path.name.startswith("."):
            continue
        try:
            if path.stem == "wording":
                wording = _load_wording(Document(str(path), read_text(path)))
                continue
            graph = parse_graph(str(path), read_text(path), field_types)
        except GraphError as error:
            problems += error.problems
            continue
        problems += find_problems(graph)
        if (first := graphs.setdefault(graph.name, graph)) is not graph:
            message = f"`{graph.name}` is also the name of {first.document.file}. Rename one of them."
            problems.append(graph.document.problem(["name"], message))
    if not graphs and not problems:
        raise SetupError(f"{folder} holds no graph. Add a .yaml file that describes one.")
    # A file that did not load would only be reported again, as a graph that is missing.
    is_whole = all(problem.file in {graph.document.file for graph in graphs.values()} for problem in problems)
    return Project(graphs, wording, field_types), problems + (link_problems(graphs) if is_whole else [])


def parse_graph(file: str, source: str, field_types: Mapping[str, FieldType] = FIELD_TYPES) -> Graph:
    """A graph without the checks, for a version that passed them when it was stored."""
    document = Document(file, source)
    return Graph(validate(document, Definition), document, field_types)


def load_graph(file: str, source: str, field_types: Mapping[str, FieldType] = FIELD_TYPES) -> Graph:
    graph = parse_graph(file, source, field_types)
    if problems := find_problems(graph):
        raise GraphError(problems)
    return graph


def _load_wording(document: Document) -> dict[str, Text]:
    wording = validate(document, dict[str, Text]) if document.data else {}
    if problems := [document.problem([key], message) for key, message in wording_findings(wording)]:
        raise GraphError(problems)
    return wording


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def validate(document: Document, shape: type[T]) -> T:
    if document.data is None:
        raise GraphError([document.problem([], "This file is empty. Fill it in, or remove it.")])
    try:
        return cast(T, _adapter(cast(Hashable, shape)).validate_python(document.data))
    except ValidationError as invalid:
        errors = invalid.errors()
    problems = [document.problem(_location(error), _explain(error, shape)) for error in errors]
    # A misspelled key is also a missing one; its suggestion says it all.
    suggested = " ".join(problem.message for problem in problems)
    raise GraphError(
        problem
        for problem, error in zip(problems, errors, strict=True)
        if error["type"] != "missing" or f"mean `{error['loc'][-1]}`" not in suggested
    )


def _location(error: ErrorDetails) -> Location:
    return [part for part in error["loc"] if not (isinstance(part, str) and (part[:1] in "<" or "[" in part))]


def _explain(error: ErrorDetails, shape: Any) -> str:
    key = next((part for part in reversed(_location(error)) if isinstance(part, str)), None)
    subject, given = f"`{key}`" if key else "The file", error["input"]
    match error["type"]:
        case "extra_forbidden" if key in ACTIONS and "actions" in error["loc"]:
            return f"{subject} is an action of its own. Begin it with `- `, in line with the action above."
        case "extra_forbidden" if key in ("next", "validate") and "actions" in error["loc"]:
            return f"{subject} belongs to the node. Put it in line with `actions`."
        case "extra_forbidden" if key in ACTIONS and error["loc"][0] == "nodes" and len(error["loc"]) == 3:
            return f"{subject} is an action. Put it in a list under `actions`."
        case "extra_forbidden":
            return f"{subject} is not a key here. {suggest(str(key), _keys_at(shape, error['loc'][:-1]))}"
        case "missing":
            return f"{subject} is missing. Add it."
        case "union_tag_not_found":
            first = str(next(iter(given), "") if isinstance(given, dict) else given)
            return f"`{first}` is not an action. {suggest(first, ACTIONS)}"
        case "value_error":
            return f"{subject} {error['ctx']['error']}.".replace("?.", "?")
        case "literal_error":
            return f"{subject} cannot be `{given}`. Use {error['ctx']['expected']}."
        case _ if given is None:
            return f"{subject} is empty. Give it a value, or remove it."
        case kind if kind in _EXPECTED:
            return f"{subject} must be {_EXPECTED[kind]}."
    return f"{subject} is not valid. {error['msg']}."


def _keys_at(shape: Any, location: Location) -> list[str]:
    model = next(_models_in(shape))
    for part in location:
        if isinstance(part, str) and part.strip("<>") in ACTIONS and part[0] == "<":
            model = ACTIONS[part.strip("<>")]
        elif info := next((info for name, info in model.model_fields.items() if (info.alias or name) == part), None):
            model = next(_models_in(info.annotation), model)
    return [info.alias or name for name, info in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)
