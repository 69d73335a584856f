import pytest

from handrail.graphs.loading import load_project
from handrail.llm.config import read_config
from handrail.reloading.revision import revise
from handrail.settings import Settings


def graph(name, words="old", action=None, more=""):
    return f"""name: {name}
description: {words}
examples: [Do {name}]
start: only
nodes:
  only:
    actions:
      - {action or "say: Done."}
{more}"""


@pytest.fixture
def after(tmp_path):
    """Writes or removes files, and gives each serving graph's description and the files with problems."""
    first = {"a": graph("A"), "b": graph("B"), "main": graph("Main", action="run: B"), "wording": "greeting: old"}
    for name, source in first.items():
        (tmp_path / f"{name}.yaml").write_text(source)

    def after(**files):
        for name, source in files.items():
            path = tmp_path / f"{name}.yaml"
            path.unlink() if source is None else path.write_text(source)
        after.project, problems = revise(after.project, tmp_path, read_config(Settings()))
        described = {name: each.definition.description for name, each in after.project.graphs.items()}
        return described, {problem.file.rpartition("/")[2] for problem in problems}

    after.project = load_project(tmp_path)
    return after


OLD = {"A": "old", "B": "old", "Main": "old"}
NEEDS_A_MODEL = "boundaries: {rules: [No swearing]}"


@pytest.mark.parametrize(
    "broken", ["", "name: [", graph("A", "new", "collect: [nothing]"), graph("A", "new", more=NEEDS_A_MODEL)]
)
def test_a_broken_file_keeps_its_last_good_version_while_others_change(after, broken):
    assert after(a=broken, b=graph("B", "new")) == (OLD | {"B": "new"}, {"a.yaml"})
    assert after(a=graph("A", "fixed")) == (OLD | {"A": "fixed", "B": "new"}, set())


def test_files_are_added_renamed_and_removed(after):
    assert after(a=None, b=None, c=graph("C"), d=graph("B")) == ({"B": "old", "C": "old", "Main": "old"}, set())


@pytest.mark.parametrize("copy", ["a copy", "z"])
def test_a_copy_does_not_replace_its_original(after, copy):
    described, troubled = after(**{copy: graph("A", "copy")})
    assert described == OLD and troubled


def test_a_graph_stays_while_another_runs_it(after):
    assert after(b=None, a=graph("A", "new")) == (OLD | {"A": "new"}, {"main.yaml"})
    assert after(main=graph("Main", "new")) == ({"A": "new", "Main": "new"}, set())


def test_a_run_waits_for_its_graph(after):
    assert after(main=graph("Main", "new", "run: C"), a=graph("A", "new")) == (OLD | {"A": "new"}, {"main.yaml"})
    assert after(c=graph("C")) == (OLD | {"A": "new", "C": "old", "Main": "new"}, set())


def test_a_caller_changes_while_the_graph_that_it_runs_is_broken(after):
    assert after(b="name: [", main=graph("Main", "new", "run: B")) == (OLD | {"Main": "new"}, {"b.yaml"})


def test_something_always_serves(after):
    assert after(a=None, b=None, main=None, new="name: [") == (OLD, {"new.yaml"})


def test_broken_wording_keeps_the_last_good_words(after):
    assert after(wording="greting: new") == (OLD, {"wording.yaml"})
    assert after.project.wording["greeting"].source == "old"
    after(wording=None)
    assert not after.project.wording
