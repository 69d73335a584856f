"""The words by which people point at one of a graph's fields. They come from its labels, names and questions alone."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from handrail.fields.utterance import Utterance
from handrail.fields.words import FIRST_OF_TWO, FUNCTION, SECOND_OF_TWO, content_stems, is_content, stem
from handrail.graphs.graph import Graph

_PARTICLES = frozenset(["in", "out", "up", "off"])
_LONGEST_CUE = 5


class Cue(NamedTuple):
    start: int
    end: int
    name: str
    is_label: bool
    """A label names the field. A word of its question only hints at it."""


def _words(text: str) -> list[str]:
    return [word.normal for word in Utterance(re.sub(r"\{[{%].*?[}%]\}|_", " ", text)).words if not word.is_mark]


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = _words(text)
    runs = [words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1)]
    fitting = [run for run in runs if run[0] not in FUNCTION and (run[-1] not in FUNCTION or run[-1] in _PARTICLES)]
    joined = [["".join(run)] for run in fitting if len(run) == 2 and run[-1] in _PARTICLES]
    return {tuple(map(stem, run)) for run in [*fitting, *joined]}


class Cues:
    def __init__(self, graph: Graph) -> None:
        definition = graph.definition
        self.questions = {name: field.question for name, field in graph.fields.items()}
        self.questions |= {name: step.ask.source if step.ask else "" for name, step in graph.choices.items()}
        labels = {name: _phrases(graph.label(name)) | _phrases(name) for name in self.questions}
        for name, step in graph.choices.items():
            labels[name] |= _phrases(" ".join(re.findall(r"option\.(\w+)", step.label.source)))
        kinds = {name: {(stem(word),) for word in graph.type_of(name).words.split()} for name in graph.fields}
        hints = {
            name: {(stem(word),) for word in _words(text) if word not in FUNCTION}
            for name, text in self.questions.items()
        }
        # A word of the task itself, such as "ride" in "shared ride", points at no field.
        topic = frozenset().union(*map(content_stems, [definition.description, *definition.examples]))
        whole = {name: {tuple(map(stem, _words(graph.label(name))))} for name in self.questions}
        self._book: dict[tuple[str, ...], tuple[str, bool]] = {}
        source: dict[str, set[Any]]
        for source, is_label in ((hints, False), (kinds, True), (labels, True), (whole, True)):
            for name, phrases in source.items():
                for phrase in phrases:
                    is_shared = sum(phrase in others for others in source.values()) > 1
                    is_topic = source is not whole and source is not kinds and len(phrase) == 1 and phrase[0] in topic
                    if is_shared:
                        self._book.pop(phrase, None)
                    elif phrase:
                        self._book[phrase] = name, is_label and not is_topic
        self.stems = {
            name: frozenset(
                phrase[0]
                for phrase, (owner, is_label) in self._book.items()
                if owner == name and len(phrase) == 1 and (is_label or phrase in hints[name])
            )
            for name in self.questions
        }
        self.particles = {name: _PARTICLES.intersection(_words(graph.label(name))) for name in self.questions}
        self.vocabulary = topic.union(
            *(phrase for phrases in (*labels.values(), *hints.values(), *kinds.values()) for phrase in phrases)
        )
        """The stems that need no explaining in a conversation of this graph."""
        self.question_words = {
            name: frozenset(_words(f"{text} {graph.label(name)}")) for name, text in self.questions.items()
        }
        self.sides = _sides(graph, self.question_words)

    def find(self, utterance: Utterance) -> Iterator[Cue]:
        stems, index = [stem(word) for word in utterance.normals], 0
        while index < len(stems):
            ends = range(min(index + _LONGEST_CUE, len(stems)), index, -1)
            end = next((end for end in ends if tuple(stems[index:end]) in self._book), None)
            if end:
                yield Cue(index, end, *self._book[tuple(stems[index:end])])
            index = end or index + 1

    def is_foreign(self, word: str) -> bool:
        return is_content(word) and stem(word) not in self.vocabulary


def _sides(graph: Graph, words: dict[str, frozenset[str]]) -> dict[str, frozenset[str]]:
    """For each of two fields of one type, the words that lead to it: "from" to the first, "until" to the second."""
    sides: dict[str, frozenset[str]] = {}
    for kind in {field.type for field in graph.fields.values()}:
        pair = [name for name, field in graph.fields.items() if field.type == kind]
        if len(pair) == 2:
            if "from" in words[pair[1]] and "from" not in words[pair[0]]:
                pair.reverse()
            # One leaves a place first and arrives last; with a stay it is the other way round.
            turned = (
                {word for word in FIRST_OF_TWO | SECOND_OF_TWO if word.startswith(("arriv", "leav"))}
                if kind == "city"
                else set()
            )
            sides |= {
                pair[0]: FIRST_OF_TWO ^ (turned & (FIRST_OF_TWO | SECOND_OF_TWO)),
                pair[1]: SECOND_OF_TWO ^ turned,
            }
    return sides
