import json
from pathlib import Path

import pytest
import yaml

from handrail.errors import SetupError
from handrail.graphs.document import GraphError
from handrail.graphs.loading import load_graph, load_project

ORDER = Path(__file__).with_name("order.yaml").read_text().replace("Sold out.", "Sold out, désolé 🎂")


def meaning(graph):
    return graph.definition.model_dump()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("order.yml", ORDER),
        ("ORDER.YAML", ORDER),
        ("marked.yaml", "\ufeff" + ORDER),
        ("windows.yaml", ORDER.replace("\n", "\r\n")),
        ("padded.yaml", "---\n" + ORDER.replace("\n", "  \n\n")),
        ("json.yaml", json.dumps(yaml.safe_load(ORDER), indent="\t")),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_means_the_same_however_it_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert meaning(load_project(tmp_path).graphs["Order"]) == meaning(load_graph("order.yaml", ORDER))


def test_unquoted_words_times_and_numbers_stay_as_they_were_written():
    graph = load_graph("order.yaml", ORDER.replace("[small, large]", "[yes, no, 14:00, 2027-01-12, 007, 1.10]"))
    assert list(graph.fields["size"].choices) == ["yes", "no", "14:00", "2027-01-12", "007", "1.10"]


def test_every_problem_of_a_folder_is_reported_at_once(tmp_path):
    (tmp_path / "a.yaml").write_text(ORDER, encoding="utf-8")
    (tmp_path / "b.yaml").write_text(ORDER, encoding="utf-8")
    (tmp_path / "c.yaml").write_bytes(ORDER.encode("cp1252", "ignore"))
    (tmp_path / "d.yaml").write_text("# Later\n")
    (tmp_path / "wording.yaml").write_text("thanks: Cheers\ngreting: Hi\n")
    with pytest.raises(GraphError) as raised:
        load_project(tmp_path)
    assert [(Path(each.file).name, each.line, each.message.split(". ")[-1]) for each in raised.value.problems] == [
        ("b.yaml", 1, "Rename one of them."),
        ("c.yaml", 40, "Save it with that encoding."),
        ("d.yaml", 1, "Fill it in, or remove it."),
        ("wording.yaml", 2, "Did you mean `greeting`?"),
    ]


def test_a_folder_can_reword_the_built_in_lines(tmp_path):
    (tmp_path / "order.yaml").write_text(ORDER, encoding="utf-8")
    (tmp_path / "wording.yaml").write_text("noted: Got {{ value }}.\n")
    assert load_project(tmp_path).wording["noted"].source == "Got {{ value }}."


def test_a_folder_without_graphs_says_so(tmp_path):
    (tmp_path / "._order.yaml").write_bytes(b"\xff")
    with pytest.raises(SetupError, match="holds no graph"):
        load_project(tmp_path)
    with pytest.raises(SetupError, match="is not a folder"):
        load_project(tmp_path / "absent")


def test_an_edit_makes_a_new_version():
    assert load_graph("a", ORDER).version == load_graph("b", ORDER).version
    assert load_graph("a", ORDER).version != load_graph("a", ORDER.replace("Sold", "All")).version
