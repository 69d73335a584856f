"""A Chat Completions server on loopback that refuses what OpenAI refuses, and answers as a test tells it to."""

import json
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

PROMPT_TOKENS, COMPLETION_TOKENS = 120, 7
HANG, HANG_UP = object(), object()
_PARAMETERS = {
    *("model", "messages", "response_format", "temperature"),
    *("max_completion_tokens", "store", "reasoning_effort"),
}


class Raw(NamedTuple):
    """A whole HTTP response."""

    status: int
    body: str = "{}"
    headers: tuple = ()


class Request(NamedTuple):
    headers: dict
    body: dict

    @property
    def purpose(self):
        return self.body["response_format"]["json_schema"]["name"]

    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.body["messages"])


def reading(*values, task="none", act="none"):
    """An answer to `read_message`. A value is (field, words, value)."""
    values = [dict(zip(("field", "words", "value"), each, strict=True)) for each in values]
    return {"values": values, "task": task, "act": act}


class FakeOpenAI(ThreadingHTTPServer):
    def __init__(self, key):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.key, self.url = key, f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.faults, self.released = [], [], threading.Event()
        self.answers = defaultdict(list)
        self.usual = {"read_message": reading(), "check_rules": {"broken": 0}, "summarise": {"summary": ""}}

    def will_answer(self, purpose, *answers):
        """Each is an object, the content as text, a `Raw`, HANG, HANG_UP, or a function that gives one of these."""
        self.answers[purpose] += answers

    def asked(self, purpose):
        return [request for request in self.requests if request.purpose == purpose]

    def respond(self, path, request):
        self.requests.append(request)
        if fault := self._fault(path, request):
            self.faults.append(fault)
            return Raw(400, json.dumps({"error": {"message": fault}}))
        waiting = self.answers[request.purpose]
        answer = waiting.pop(0) if waiting else self.usual[request.purpose]
        answer = answer() if callable(answer) else answer
        if answer is HANG:
            self.released.wait()
        if not isinstance(answer, dict | str):
            return answer
        message = {"role": "assistant", "content": answer if isinstance(answer, str) else json.dumps(answer)}
        usage = {"prompt_tokens": PROMPT_TOKENS, "completion_tokens": COMPLETION_TOKENS}
        return Raw(200, json.dumps({"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}))

    def _fault(self, path, request):
        body = request.body
        reasons = body["model"].startswith(("gpt-5", "gpt-6", "o3")) and body.get("reasoning_effort") != "none"
        holds = {
            "unknown path": path == "/v1/chat/completions",
            "wrong key": not self.key or request.headers.get("authorization") == f"Bearer {self.key}",
            "unknown or null parameter": set(body) <= _PARAMETERS and None not in body.values(),
            "temperature while reasoning": not (reasons and "temperature" in body),
            "stored or unlimited": body.get("store") is False and body.get("max_completion_tokens"),
            "schema is not strict": request.schema["type"] == "object" and _is_strict(request.schema),
        }
        return next((fault for fault, is_fine in holds.items() if not is_fine), None)


def _is_strict(schema):
    if schema["type"] == "object":
        is_closed = schema["additionalProperties"] is False and schema["required"] == list(schema["properties"])
        return is_closed and all(map(_is_strict, schema["properties"].values()))
    return _is_strict(schema["items"]) if schema["type"] == "array" else 0 < len(schema.get("enum", "any")) <= 1000


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        if isinstance(response := self.server.respond(self.path, Request(headers, body)), Raw):
            with suppress(ConnectionError):
                self.send_response(response.status)
                for header in (("Content-Type", "application/json"), ("Retry-After-Ms", "1"), *response.headers):
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(response.body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def fake_openai(key=None):
    with FakeOpenAI(key) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()
    assert not server.faults
