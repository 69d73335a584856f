"""The words by which people point at one of a graph's fields. They come from its labels, names and questions alone."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from handrail.fields.utterance import Utterance
from handrail.fields.words import FIRST_OF_TWO, FUNCTION, SECOND_OF_TWO, content_stems, is_content, stem
from handrail.graphs.graph import Graph

_PARTICLES = frozenset(["in", "out", "up", "off"])
_COMING_AND_GOING = frozenset(word for word in FIRST_OF_TWO | SECOND_OF_TWO if word.startswith(("arriv", "leav")))
_LONGEST_CUE = 5

_Phrase = tuple[str, ...]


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
        questions = {name: field.question for name, field in graph.fields.items() if name in graph.given}
        questions |= {name: step.ask.source if step.ask else "" for name, step in graph.choices.items()}
        topic = frozenset().union(*map(content_stems, [graph.definition.description, *graph.definition.examples]))
        self._book, shared = _book(graph, questions, topic)
        self.vocabulary = topic.union(*self._book, *shared)
        """The stems that need no explaining in a conversation of this graph."""
        singles = [(phrase[0], name) for phrase, (name, _) in self._book.items() if len(phrase) == 1]
        self.stems = {name: frozenset(word for word, owner in singles if owner == name) for name in questions}
        self.question_words = {
            name: frozenset(_words(f"{text} {graph.label(name)}")) for name, text in questions.items()
        }
        sides = _sides(graph, self.question_words)
        self.leads = {
            name: _PARTICLES.intersection(_words(graph.label(name))).union(sides.get(name, ())) for name in questions
        }
        """The small words before a value that tell two fields of one type apart."""

        types = {name: field.type for name, field in graph.fields.items() if name in graph.given - graph.secrets}
        self.kinds = frozenset(types.values())
        self.earlier_siblings = {
            name: [each for each in list(types)[:index][::-1] if types[each] == types.get(name)]
            for index, name in enumerate(questions)
        }
        self.open_fields = [
            name for name in types if graph.type_of(name).open_ended and not graph.fields[name].verbatim
        ]
        # Dates and times go first: "for 4 tomorrow" is a count only because "tomorrow" is a day.
        closed = [name for name in types if not graph.type_of(name).open_ended]
        self.closed_fields = sorted(
            closed, key=lambda name: (not graph.fields[name].pattern, types[name] not in ("date", "time"), types[name])
        )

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


def _book(
    graph: Graph, questions: dict[str, str], topic: frozenset[str]
) -> tuple[dict[_Phrase, tuple[str, bool]], set[_Phrase]]:
    """For each phrase, the field that it points at and whether it names it; and the phrases that several share."""
    hints = {name: {(stem(word),) for word in _words(text) if word not in FUNCTION} for name, text in questions.items()}
    kinds = {
        name: {(stem(word),) for word in graph.type_of(name).words.split()}
        for name in graph.fields
        if name in questions
    }
    parts = {name: _phrases(graph.label(name)) | _phrases(name) for name in questions}
    shown = {
        name: _phrases(" ".join(re.findall(r"option\.(\w+)", step.label.source)))
        for name, step in graph.choices.items()
    }
    labels = {name: {tuple(map(stem, _words(graph.label(name))))} for name in questions}
    book, shared = dict[_Phrase, tuple[str, bool]](), set[_Phrase]()
    # From the weakest source to the strongest, which overrules it.
    sources: list[Mapping[str, Collection[_Phrase]]] = [hints, kinds, shown, parts, labels]
    for source in sources:
        owners = Counter(phrase for phrases in source.values() for phrase in phrases)
        for name, phrase in ((name, phrase) for name, phrases in source.items() for phrase in phrases if phrase):
            # A word of the task itself, such as "ride" in "shared ride", names no field.
            is_topic = (source is parts or source is shown) and len(phrase) == 1 and phrase[0] in topic
            if owners[phrase] > 1:
                book.pop(phrase, None)
                shared.add(phrase)
            else:
                book[phrase] = name, source is not hints and not is_topic
    return book, shared


def _sides(graph: Graph, words: dict[str, frozenset[str]]) -> dict[str, frozenset[str]]:
    """For each of two fields of one type, the words that lead to it: "from" to the first, "until" to the second."""
    sides: dict[str, frozenset[str]] = {}
    for kind in {field.type for field in graph.fields.values()}:
        pair = [name for name, field in graph.fields.items() if field.type == kind and name in words]
        if len(pair) == 2:
            if "from" in words[pair[1]] and "from" not in words[pair[0]]:
                pair.reverse()
            # One leaves a place first and arrives last; with a stay it is the other way round.
            turned = _COMING_AND_GOING if kind == "city" else frozenset()
            sides |= {
                pair[0]: FIRST_OF_TWO ^ turned,
                pair[1]: SECOND_OF_TWO ^ turned,
            }
    return sides
