"""A few calls to SmolLM2-360M. They hold whatever so small a model answers."""

import httpx
import pytest

from tests.conftest import needs
from tests.support.llama import SERVER, WEIGHTS, running_llama
from tests.support.model_chat import TABLE
from tests.support.model_chat import model as model
from tests.support.model_chat import site as site

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def llama():
    needs(SERVER.exists() and WEIGHTS.exists(), "llama.cpp and its model are not installed: run .ci/models")
    with running_llama() as address:
        yield address


def settings(llama):
    return {"OPENAI_BASE_URL": f"{llama}/v1", "OPENAI_MODEL": "small", "OPENAI_TIMEOUT_MS": "300000"}


def test_the_converted_model_knows_what_the_original_does(llama):
    body = {"prompt": "The capital of France is", "n_predict": 2, "temperature": 0}
    assert "Paris" in httpx.post(f"{llama}/completion", json=body, timeout=300).json()["content"]


@pytest.mark.parametrize(
    ("purpose", "graph"),
    [
        ("check_rules", TABLE + "boundaries: {rules: [No wagers.]}"),
        ("judge_rule", TABLE.replace("check: day >= today", "rule: '{{ day }} is a day.'")),
    ],
    ids=["critic", "evaluator"],
)
async def test_it_gives_a_verdict_under_the_schema(site, llama, purpose, graph):
    async with site.serving(graph, **settings(llama)):
        chat = site.chat()
        await chat.say("On Friday", intent="Table")
        [call] = await chat.logged(purpose)
    assert call["success"]
    assert min(call["prompt_tokens"], call["completion_tokens"]) > 0


async def test_it_reads_a_conditional_yes_and_cannot_confirm_it(site, llama):
    async with site.serving(TABLE, ORCHESTRATOR_MODEL_MAX_TOKENS="200", **settings(llama)):
        chat = site.chat()
        await chat.say("For 4 people on Friday", intent="Table")
        await chat.say("Yes, as long as the terrace is heated")
        assert [call["success"] for call in await chat.logged("read_message")][-1:] == [True]
        assert (await chat.state(), site.reservations) == ({"guests": 4, "day": "2027-01-08"}, [])


@pytest.mark.parametrize("words", ["well then ", "xq7 zvk9 ", "qzxjvkwq", "予約したい", "🙂"])
async def test_a_real_tokenizer_counts_under_1500_for_the_longest_message(site, model, llama, words):
    graphs = [TABLE.replace("Table", f"Table{number}").replace("Reserve a", words * 40) for number in range(10)]
    async with site.serving(*(graph + "locale: ja-JP" for graph in graphs), model=model):
        await site.chat().say((words * 4000)[:4000])
    [request] = model.asked("read_message")
    async with httpx.AsyncClient(timeout=300) as http:
        counted = await http.post(f"{llama}/tokenize", json={"content": request.text + str(request.schema)})
    assert 500 < len(counted.json()["tokens"]) < 1500
