import pytest

from handrail.assembly import field_types_of
from handrail.extensions.loading import load_extensions
from handrail.graphs.document import GraphError

HEAD = "from handrail import Caller, field_type, tool\n"


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("x = 1\ndef broken(:\n", 3, "not valid Python"),
        ("import no_such_package\n", 2, "No module named 'no_such_package'"),
        ("import json\njson.loads('{')\n", 3, "JSONDecodeError"),
        ("raise SystemExit('no key')\n", 2, "no key"),
        ("\n@tool\ndef pay(amount): ...\n", 3, "`amount` of the tool `pay` has no type"),
        ("@tool\ndef pay(**values: str): ...\n", 2, "named parameters"),
        ("@tool\ndef pay(card: 'Card'): ...\n", 2, "'Card' is not defined"),
        ("@tool\ndef pay(card: 'list[int'): ...\n", 2, "An annotation of the tool `pay`"),
        ("class Card: ...\n@tool\ndef pay(card: Card): ...\n", 3, "cannot be made from JSON"),
        ("@tool\ndef pay(): yield\n", 2, "yields"),
        ("@tool('pay')\ndef pay(): ...\n", 2, "Write @tool"),
        ("@field_type\ndef code(text): ...\n", 2, "needs a pattern"),
        ("@field_type('[a')\ndef code(text): ...\n", 2, "unterminated character set"),
        ("@field_type('a')\ndef date(text): ...\n", 3, "built-in field type"),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, source, line, cause):
    (tmp_path / "extensions.py").write_text(HEAD + source)
    with pytest.raises(GraphError) as raised:
        load_extensions(tmp_path)
    (problem,) = raised.value.problems
    assert (problem.file, problem.line) == (str(tmp_path / "extensions.py"), line)
    assert cause in problem.message


def test_only_marked_functions_are_tools_wherever_they_are_written(tmp_path):
    (tmp_path / "shop_payments.py").write_text(
        f"from __future__ import annotations\n{HEAD}@tool\ndef pay(amount: int, caller: Caller): ...\n"
    )
    (tmp_path / "extensions.py").write_text("from shop_payments import pay\ndef erase(): ...\n")
    tools = load_extensions(tmp_path).tools
    assert list(tools) == ["pay"] and list(tools["pay"].input_schema["properties"]) == ["amount"]


def test_the_file_runs_once_and_belongs_to_its_own_project(tmp_path):
    for name in ("sku", "plate"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "extensions.py").write_text(f"\ufeff{HEAD}{name} = field_type('x')(str)\r\n", "utf-8")
    assert field_types_of(tmp_path / "sku")["sku"] is field_types_of(tmp_path / "sku")["sku"]
    assert field_types_of(tmp_path / "plate").keys() - field_types_of(None).keys() == {"plate"}
