"""Finds the names of people, cities and things, in any letter case.

A small network over the sentence model's word vectors. It is trained at the first start, in a few seconds, on the
invented sentences of `english/names.yaml`, and kept in the cache.
"""

from itertools import groupby
from pathlib import Path

import numpy as np

from handrail.fields.base import ProperName
from handrail.fields.utterance import Utterance
from handrail.fields.words import FUNCTION, NAME_JOINERS, PLAIN, PREPOSITIONS, TITLES
from handrail.understanding.embeddings import Embedder, Vectors
from handrail.understanding.invention import invented_sentences

KINDS = ("none", "person", "city", "thing")
_SENTENCES, _HIDDEN, _EPOCHS, _BATCH = 6000, 96, 6, 128
_RECIPE = ("tagger.py", "invention.py", "english/names.yaml")


class Tagger:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        recipe = [sorted(PLAIN), *(Path(__file__).parent.joinpath(name).read_bytes() for name in _RECIPE)]
        self._weights = embedder.cached(recipe, self._train)

    def names(self, utterance: Utterance, vectors: Vectors) -> list[ProperName]:
        if not len(vectors):
            return []
        chances = _forward(self._weights, self._features(utterance, vectors))[1]
        names, index = [], 0
        for is_name, run in groupby(chances[:, 0] < 0.5):
            start, index = index, index + len(list(run))
            end = index
            while start < end and (utterance.words[start].is_mark or utterance.words[start].text in PREPOSITIONS):
                start += 1
            while start < end and (utterance.words[end - 1].is_mark or utterance.words[end - 1].text in NAME_JOINERS):
                end -= 1
            words = utterance.words[start:end]
            if is_name and any(
                word.normal not in FUNCTION and (word.normal not in PLAIN or word.text[0].isupper()) for word in words
            ):
                mean = chances[start:end].mean(axis=0)
                kind = 1 + int(mean[1:].argmax())
                names.append(ProperName(start, end, KINDS[kind], float(mean[kind])))
        return names

    def _features(self, utterance: Utterance, vectors: Vectors) -> Vectors:
        is_cased = not utterance.text[1:].islower() and not utterance.text.isupper()
        shapes = np.zeros((len(vectors) + 2, 11), np.float32)
        for index, word in enumerate(utterance.words[: len(vectors)]):
            is_first, is_capital = utterance.opens_sentence(index), utterance.is_capitalised(index)
            shapes[index + 1] = (
                *(is_capital and is_first, is_capital and not is_first, is_cased and word.text[0].islower()),
                *(word.is_mark, word.normal[0].isdigit(), word.normal in PLAIN, word.normal in NAME_JOINERS),
                *(
                    word.normal in TITLES,
                    not self._embedder.is_word(word.normal),
                    self._embedder.is_common(word.normal),
                    1,
                ),
            )
        around = np.pad(vectors, ((1, 1), (0, 0)))
        # The sentence model blends a text's meaning into each word, so a word is told apart by how it differs.
        return np.hstack(
            [vectors, around[:-2] - vectors, around[2:] - vectors, 3 * shapes[:-2], 3 * shapes[1:-1], 3 * shapes[2:]]
        )

    def _train(self) -> dict[str, Vectors]:
        rows, labels = list[Vectors](), list[int]()
        for utterance, kinds in invented_sentences(_SENTENCES, self._embedder.common_words()):
            rows.append(self._features(utterance, self._embedder.encode([word.text for word in utterance.words]).words))
            labels += map(KINDS.index, kinds)
        return _fit(np.vstack(rows), np.eye(len(KINDS), dtype=np.float32)[labels])


def _forward(weights: dict[str, Vectors], features: Vectors) -> tuple[Vectors, Vectors]:
    hidden = np.maximum(features @ weights["first"], 0)
    scores = hidden @ weights["second"]
    exponents = np.exp(scores - scores.max(axis=1, keepdims=True))
    return hidden, exponents / exponents.sum(axis=1, keepdims=True)


def _fit(features: Vectors, targets: Vectors) -> dict[str, Vectors]:
    """Gradient descent with momentum. Dropping inputs keeps it from learning the lists by heart."""
    chance = np.random.default_rng(0)
    sizes = {"first": (features.shape[1], _HIDDEN), "second": (_HIDDEN, len(KINDS))}
    weights = {
        name: chance.standard_normal(size, np.float32) / np.float32(np.sqrt(size[0])) for name, size in sizes.items()
    }
    speeds = {name: np.zeros_like(weight) for name, weight in weights.items()}
    for epoch in range(_EPOCHS):
        for batch in np.array_split(chance.permutation(len(features)), len(features) // _BATCH):
            inputs = features[batch] * (chance.random(features[batch].shape, np.float32) > 0.3) / np.float32(0.7)
            hidden, chances = _forward(weights, inputs)
            error = (chances - targets[batch]) / len(batch)
            slopes = {"first": inputs.T @ (error @ weights["second"].T * (hidden > 0)), "second": hidden.T @ error}
            for name, slope in slopes.items():
                speeds[name] = 0.9 * speeds[name] + slope + 1e-3 * weights[name]
                weights[name] -= 0.03 * (1 - epoch / _EPOCHS) * speeds[name]
    return weights
