from handrail.testing import schema
from tests.docs.test_docs import blocks, keys_of, unmentioned


def test_the_example_passes_against_the_graph_that_it_names(tmp_path, command):
    (tmp_path / "tests").mkdir()
    (tmp_path / "table.yaml").write_text(blocks("docs/graphs.md", "yaml")[0])
    (tmp_path / "tests/table.yaml").write_text(blocks("docs/testing.md", "yaml")[0])
    status, output = command("test", tmp_path)
    assert status == 0 and "2 passed" in output, output


def test_every_key_of_a_test_is_described():
    parts = [schema.Script, schema.Turn, schema.Expectation, schema.Awaited, schema.ExpectedCall]
    assert not unmentioned(keys_of(*parts), "docs/testing.md")
