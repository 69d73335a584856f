"""What came of one request to a model."""

from typing import Any, NamedTuple


class Completion(NamedTuple):
    model: str
    prompt_tokens: int = 0
    completion_tokens: int = 0
    answer: dict[str, Any] | None = None
    """It follows the prompt's schema."""
    fault: str | None = None
    """Why there is no answer. It quotes nothing, so it may be logged."""
