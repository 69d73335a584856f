import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from handrail.checking.editor_schema import graph_schema
from handrail.graphs.document import GraphError
from handrail.graphs.loading import parse_graph
from tests.support.server import handrail

ROOT = Path(__file__).parents[2]
GRAPHS = [
    path
    for folder in ("app", "examples", "intent_graphs", "tests")
    for path in sorted((ROOT / folder).rglob("*.y*ml"))
    if "\nnodes:" in path.read_text(encoding="utf-8")
]
BARE = {"name": "Order", "description": "Order", "examples": "I want one", "start": "a", "nodes": "{a: }"}


class EditorLoader(yaml.CSafeLoader):
    """Editors leave dates as text."""


EditorLoader.add_constructor("tag:yaml.org,2002:timestamp", yaml.SafeLoader.construct_yaml_str)


@pytest.fixture(scope="module")
def complaints():
    validator = Draft7Validator(graph_schema())
    return lambda source: [
        error.message for error in validator.iter_errors(json.loads(json.dumps(yaml.load(source, EditorLoader))))
    ]


def graph_with(line):
    key, value = line.split(": ", 1)
    return "".join(f"{key}: {value}\n" for key, value in (BARE | {key: value}).items())


@pytest.mark.parametrize("path", GRAPHS, ids=lambda path: path.name)
def test_every_graph_of_the_repository_fits(complaints, path):
    assert not complaints(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "line",
    [
        "name: 2027",
        "permissions: order:write",
        "permissions: ",
        "nodes: {a: {next: b}}",
        "nodes: {a: {next: {to: b}}}",
        "nodes: {a: {next: [{when: true, to: b}, c]}}",
        "nodes: {a: {actions: {collect: size}}}",
        "nodes: {a: {actions: , validate: {check: 1, otherwise: 404}}}",
        "nodes: {a: {actions: [{call: t, with: {a: 1, b: [true], c: }, save: {d: 2.5}}]}}",
        "nodes: {a: {actions: [{call: t, timeout: '2.5', needs_confirmation: 'No'}]}}",
        "fields: {size: {type: choice, choices: [small, 12]}}",
        "fields: {size: {type: choice, choices: {small: little, medium: , large: [big, 16]}}}",
        "fields: {plate: {type: a_projects_own, optional: 'yes'}}",
        "boundaries: {off_topic_limit: never, max_turns: '9', rules: Be kind}",
        "wording: {write_failed: Sorry}",
    ],
)
def test_a_short_form_that_loads_also_fits(complaints, line):
    assert parse_graph("order.yaml", graph_with(line))
    assert not complaints(graph_with(line))


@pytest.mark.parametrize(
    "line",
    [
        "permisions: [order:write]",
        "nodes: {a: {nxt: b}}",
        "nodes: {a: {next: [{wen: true, to: b}]}}",
        "nodes: {a: {actions: [{colect: size}]}}",
        "nodes: {a: {actions: [{call: t, sav: {a: result}}]}}",
        "nodes: {a: {actions: [{call: t, effect: reed}]}}",
        "nodes: {a: {actions: [{call: t, timeout: 5s}]}}",
        "fields: {size: {type: text, optional: perhaps}}",
        "fields: {size: {type: text, lable: size}}",
    ],
)
def test_what_the_loader_refuses_does_not_fit(complaints, line):
    with pytest.raises(GraphError):
        parse_graph("order.yaml", graph_with(line))
    assert complaints(graph_with(line))


def test_the_command_prints_a_schema_that_offers_the_field_types(sqlite_environment):
    schema = json.loads(handrail("schema", environment=sqlite_environment).stdout)
    Draft7Validator.check_schema(schema)
    assert "phone" in schema["$defs"]["Field"]["properties"]["type"]["anyOf"][0]["enum"]
