"""One request to one endpoint. Only this module imports `openai`, which is slow to load."""

import json
import re
from fnmatch import fnmatchcase
from importlib.resources import files
from typing import Any

import httpx2
import jsonschema
import openai
import yaml

from handrail.llm.completion import Completion
from handrail.llm.config import Assignment, Endpoint
from handrail.llm.prompts import Prompt

_FENCED = re.compile(r"```(?:json)?(.*?)```", re.DOTALL | re.IGNORECASE)
_PLAIN_HEADERS = ("host", "accept", "content-", "user-agent", "x-stainless-")
_MOST_COUNTED = 1_000_000


class Client:
    def __init__(self, endpoint: Endpoint, retries: int, is_default: bool) -> None:
        async def keep_to_own_key(request: httpx2.Request) -> None:
            # The library adds OPENAI_CUSTOM_HEADERS and the like to every request. They are the default endpoint's.
            if not is_default:
                for name in [name for name in request.headers if not name.startswith(_PLAIN_HEADERS)]:
                    del request.headers[name]
                if endpoint.key:
                    request.headers["Authorization"] = f"Bearer {endpoint.key}"

        self._quirks = yaml.safe_load(files(__package__).joinpath("quirks.yaml").read_bytes())
        self._openai = openai.AsyncOpenAI(
            base_url=endpoint.url,
            # Given no key, the library would take OPENAI_API_KEY.
            api_key=endpoint.key or "none",
            max_retries=retries,
            http_client=openai.DefaultAsyncHttpxClient(
                follow_redirects=False, event_hooks={"request": [keep_to_own_key]}
            ),
        )
        self._completions = self._openai.chat.completions.with_raw_response

    async def complete(self, assignment: Assignment, prompt: Prompt) -> Completion:
        try:
            response = await self._completions.create(**self._request(assignment, prompt))
        except openai.APIStatusError as error:
            # Never the error's text: it may quote the key or the message.
            return Completion(assignment.model, fault=f"The endpoint answered {error.status_code}")
        except openai.OpenAIError:
            return Completion(assignment.model, fault="The endpoint cannot be reached")
        return _completion(assignment.model, response.content, prompt.schema)

    def _request(self, assignment: Assignment, prompt: Prompt) -> dict[str, Any]:
        shape = {"name": prompt.name, "schema": prompt.schema, "strict": True}
        request = {
            "model": assignment.model,
            "messages": [
                {"role": "system", "content": prompt.instructions},
                {"role": "user", "content": prompt.content},
            ],
            "response_format": {"type": "json_schema", "json_schema": shape},
            "temperature": assignment.temperature,
            "max_completion_tokens": assignment.max_tokens,
            "store": False,
        }
        # Routers put the maker's name and a slash before a model's.
        name = assignment.model.rpartition("/")[2]
        request |= next((quirk for pattern, quirk in self._quirks.items() if fnmatchcase(name, pattern)), {})
        return {parameter: value for parameter, value in request.items() if value is not None}

    async def close(self) -> None:
        await self._openai.close()


def _completion(model: str, body: bytes, schema: dict[str, Any]) -> Completion:
    """Some endpoints ignore the schema, so nothing about the body is taken on trust."""
    tokens = [0, 0]
    try:
        reply = json.loads(body)
        counts = ((reply.get("usage") or {}).get(name) for name in ("prompt_tokens", "completion_tokens"))
        tokens = [count if type(count) is int and 0 <= count < _MOST_COUNTED else 0 for count in counts]
        text = reply["choices"][0]["message"]["content"].strip()
        fenced = None if text.startswith("{") else _FENCED.search(text)
        answer = json.loads(fenced[1] if fenced else text)
        jsonschema.Draft202012Validator(schema).validate(answer)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, jsonschema.ValidationError):
        return Completion(model, tokens[0], tokens[1], fault="The answer does not follow the schema")
    return Completion(model, tokens[0], tokens[1], answer)
