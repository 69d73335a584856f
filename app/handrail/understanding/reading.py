"""What the local tier makes of a message."""

from typing import NamedTuple

from handrail.dialogue.commands import Command


class Reading(NamedTuple):
    commands: tuple[Command, ...]
    """What to do if no model helps. Where the reading is unsure, these lead to a question and never to a write."""
    is_confident: bool = True
    """Whether the commands account for the whole message."""
    is_refusal: bool = False
    """Whether the message holds a no, a condition or a hesitation, so that nothing may turn it into a yes."""
