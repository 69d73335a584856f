import re
import subprocess
from pathlib import Path

import pytest

from handrail.fields import FIELD_TYPES
from handrail.graphs import schema
from handrail.graphs.loading import load_graph
from handrail.tools.config import ServerConfig, load_servers
from handrail.turns.messages import TurnReply, TurnRequest
from tests.cli.booking import WEDNESDAY
from tests.support.server import serving

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.MULTILINE | re.DOTALL)


def unmentioned(names, page):
    return {name for name in names if f"`{name}`" not in read(page)}


def keys_of(*models):
    return {field.alias or name for model in models for name, field in model.model_fields.items()}


@pytest.mark.parametrize("page", ["README.md", "docs/graphs.md"])
def test_the_example_graphs_load(page):
    assert [load_graph(page, source) for source in blocks(page, "yaml")]


def test_the_example_mcp_json_loads(tmp_path):
    (tmp_path / "mcp.json").write_text(blocks("docs/tools.md", "json")[0])
    servers = load_servers(tmp_path, {"STOCK_KEY": "key"})
    assert servers["bookings"].forward_token and servers["stock"].headers == {"X-Api-Key": "key"}


def test_the_readmes_conversation_books_a_visit(sqlite_environment):
    (script,) = [block for block in blocks("README.md", "sh") if "curl" in block]
    with serving("--now", WEDNESDAY, environment=sqlite_environment) as server:
        script = script.replace("http://127.0.0.1:8000", server.address)
        result = subprocess.run(["sh", "-ec", script], env=sqlite_environment, capture_output=True, text=True)
    assert TurnReply.model_validate_json(result.stdout.splitlines()[-1]).completed, result.stdout + result.stderr


def test_every_key_of_a_graph_is_described():
    parts = [schema.Definition, schema.Boundaries, schema.Field, schema.Node, schema.Transition, schema.Check]
    assert not unmentioned(keys_of(*parts, *schema.ACTIONS.values()) | set(FIELD_TYPES), "docs/graphs.md")


def test_every_key_of_a_request_a_reply_and_a_server_is_described():
    assert not unmentioned({*TurnRequest.model_fields, *keys_of(TurnReply)}, "docs/http.md")
    assert not unmentioned(keys_of(ServerConfig), "docs/tools.md")


def test_every_setting_is_described():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("app/**/*.py"))
    settings = set(re.findall(r'"(HANDRAIL_[A-Z_]+)"', source))
    assert settings and not {name for name in settings if not any(name in read(page) for page in PAGES)}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(path), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], anchor
