"""Reads messages at each question of the graphs in tests/understanding."""

import os
import re
from datetime import datetime
from functools import cache
from pathlib import Path

from handrail.dialogue.commands import Change, Feeling, Pick, SetValue, Signal, Start, Unclear, name_of
from handrail.dialogue.conversation import Conversation, Moment
from handrail.dialogue.engine import advance
from handrail.dialogue.events import Message, Perform, Succeeded
from handrail.dialogue.scene import Catalog
from handrail.dialogue.variables import OPTION
from handrail.graphs.loading import load_project
from handrail.settings import Settings
from handrail.understanding.embeddings import Embedder
from handrail.understanding.local import LocalReader
from handrail.understanding.situation import Situation

MOMENT = Moment(datetime.fromisoformat("2027-01-06T15:00:00Z"))
OPENINGS = [
    {"time": "09:00", "technician": "Ana"},
    {"time": "11:30", "technician": "Raj"},
    {"time": "14:00", "technician": "Lee"},
]
ANSWERS = {
    "name": "Sarah", "phone": "+14165551234", "address": "123 Main St", "city": "Toronto", "service": "Plumbing",
    "job": "The tap drips", "date": "2027-01-12", "hotel": "Ibis", "check_in": "2027-01-15", "check_out": "2027-01-18",
    "guests": 2, "rooms": 1, "breakfast": True, "arrival": "15:00", "email": "a@example.com", "origin": "Reno",
    "destination": "Boise", "fare": "Flexible", "budget": 50, "reason": "damaged",
    "order": "AB-12345", "bought": "2027-01-04", "paid": 20, "extras": ["box"], "terms": True,
}  # fmt: skip


@cache
def parts():
    project = load_project(Path(__file__).parents[1] / "understanding" / "graphs")
    return Catalog(project), LocalReader(project, Embedder(Settings(os.environ)))


def after(conversation, *commands):
    conversation, effect, _ = advance(parts()[0], conversation, Message(commands, MOMENT))
    if isinstance(effect, Perform):
        conversation = advance(parts()[0], conversation, Succeeded({"openings": OPENINGS})).conversation
    return conversation


def conversation_at(place):
    if place == "start":
        return Conversation()
    name, wanted = place.split()
    conversation = after(Conversation(), Start(name, parts()[0].project.graphs[name].version))
    while wanted not in ((question := conversation.question).kind, *question.fields):
        if question.kind == "choice":
            options = question.options[: 1 + (name == "Shop")]
            conversation = after(conversation, Pick(question.fields[0], ",".join(each.value for each in options)))
        else:
            conversation = after(conversation, *(SetValue(field, ANSWERS[field]) for field in question.fields))
    return conversation


def situation_of(conversation, timezone=None):
    return Situation.of(parts()[0], conversation, MOMENT, timezone, conversation.turn, lambda graph: True)


def read(conversation, text, timezone=None):
    return parts()[1].read(text, situation_of(conversation, timezone))


def meaning(conversation, text):
    """The commands, in the notation of wordings.yaml."""
    return {written(command, conversation) for command in read(conversation, text).commands}


def offered(conversation, name, values):
    variables = situation_of(conversation).variables
    items = [item for option, item in variables.offers(variables.graph.choices[name]) if option.value in values]
    return " + ".join(next(iter(item.values())) for item in items)


def written(command, conversation):
    match command:
        case SetValue(name=name, value=value, item=key):
            return f"{name}({offered(conversation, 'things', OPTION + key)})={value}" if key else f"{name}={value}"
        case Pick(name=name, option=value):
            return f"{name}={offered(conversation, name, value)}"
        case Unclear(name=name):
            return f"{name}?"
        case Feeling(mood=mood):
            return mood
        case Signal() | Start() | Change():
            return name_of(command)
    return "clarify"


def agrees(found, expected):
    if expected.startswith("not "):
        return not any(each.split("=")[0].split()[0] == expected[4:] for each in found)
    return found == set(re.split(r", (?!')", expected))
