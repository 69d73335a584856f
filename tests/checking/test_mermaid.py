import html
import re
from pathlib import Path

from handrail.checking.mermaid import flowchart
from handrail.graphs.loading import load_graph, load_project
from tests.support.server import handrail

SHOP = Path(__file__).with_name("shop")


def readable(chart):
    """The edges, with each box's title in place of its identifier."""
    titles = dict(re.findall(r'(\w+)[(\[]+"(?:<b>)?([^<"]*)', chart))
    edges = re.findall(r'(\w+)(?:\(\("start"\)\))? (-->|-\.->|==>)(?:\|"?(.*?)"?\|)? (\w+)', chart)
    return {(titles[left], arrow, unescaped(label), titles[right]) for left, arrow, label, right in edges}


def unescaped(text):
    return html.unescape(text.replace("#", "&#"))


def test_the_chart_has_conditions_side_exits_runs_and_outcomes():
    chart = flowchart(list(load_project(SHOP).graphs.values()))
    assert readable(chart) >= {
        ("start", "-->", "", "find"),
        ("find", "-->", "not lines", "end"),
        ("find", "==>", "run", "start"),
        ("arrange", "-.->", "declined", "end"),
        ("arrange", "-.->", "error: 'late' in error", "person"),
        ("arrange", "-->", "", "booked"),
    }
    assert "collect reason, day, parcels<br>set heavy" in chart and "call order_get (read)" in chart


def test_an_authors_text_stays_text():
    text = '"a" [b] <i>c</i> `d` #35; & | %% **e** $$f$$ fa:fa-g'
    source = f"{{name: end, description: d, examples: e, start: end, nodes: {{end: {{actions: {{say: '{text}'}}}}}}}}"
    (label,) = re.findall(r'<br>say: (.*)"\]', flowchart([load_graph("end.yaml", source)]))
    assert unescaped(label) == text and not re.search(r'["<`|%*$&\[]|fa:', label)


def test_the_command_prints_one_graph_by_name(sqlite_environment):
    result = handrail("graph", SHOP, "--name", "Return", environment=sqlite_environment)
    assert "flowchart TD" in result.stdout and result.stdout.count("subgraph") == 1
    result = handrail("graph", SHOP, "--name", "Retrun", environment=sqlite_environment)
    assert result.returncode == 1 and "Did you mean `Return`?" in result.stderr
