"""Handrail serves conversations that get a task done. These names are its Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handrail.agents.authenticator import Caller
    from handrail.errors import Refusal, SetupError
    from handrail.extensions.field_types import field_type
    from handrail.extensions.functions import Declined, IdempotencyKey, tool
    from handrail.fields.base import FieldType
    from handrail.library import Handrail
    from handrail.turns.messages import TurnReply

__all__ = [
    "Caller",
    "Declined",
    "FieldType",
    "Handrail",
    "IdempotencyKey",
    "Refusal",
    "SetupError",
    "TurnReply",
    "field_type",
    "tool",
]

_MODULES = {
    "Caller": "agents.authenticator",
    "Declined": "extensions.functions",
    "FieldType": "fields.base",
    "Handrail": "library",
    "IdempotencyKey": "extensions.functions",
    "Refusal": "errors",
    "SetupError": "errors",
    "TurnReply": "turns.messages",
    "field_type": "extensions.field_types",
    "tool": "extensions.functions",
}

# Imported on first use, so that `handrail --help` is quick. Hidden from type checkers, or any typo would pass.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'handrail' has no attribute {name!r}")
        return getattr(import_module(f"handrail.{_MODULES[name]}"), name)
