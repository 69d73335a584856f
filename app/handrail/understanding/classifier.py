"""Kernel ridge regression over sentence vectors: it fits in closed form, and its scores fade away from all examples."""

import zlib
from collections.abc import Sequence

import numpy as np

from handrail.understanding.embeddings import Embedder, Vectors

_SHARPNESS, _RIDGE = 2.0, 0.03
_MOST_LANDMARKS = 3000
"""Beyond this many examples, a sample of them spans the model, so that time grows in proportion."""


class Classifier:
    def __init__(self, embedder: Embedder, examples: Vectors, labels: Sequence[str]) -> None:
        self.labels = list(dict.fromkeys(labels))
        numbers = {label: number for number, label in enumerate(self.labels)}
        self.truth = np.array([numbers[label] for label in labels])
        self.examples = examples
        fitted = embedder.cached(
            (zlib.crc32(examples.tobytes()), list(labels), _SHARPNESS, _RIDGE, _MOST_LANDMARKS), self._fit
        )
        self._landmarks, self._weights = _sample(examples), fitted["weights"]
        self.held_out_margins = fitted["margins"]
        """For each example left out, the best label's lead over the root of its score: negative where it is wrong."""

    def _fit(self) -> dict[str, Vectors]:
        examples = self.examples.astype(np.float64)
        landmarks = _sample(examples)
        targets, kernel = np.eye(len(self.labels))[self.truth], _kernel(examples @ landmarks.T)
        gram = kernel.T @ kernel + _RIDGE * _kernel(landmarks @ landmarks.T) + 1e-7 * np.eye(len(landmarks))
        solved = np.linalg.solve(gram, kernel.T)
        weights, leverage = solved @ targets, np.einsum("ij,ji->i", kernel, solved)[:, None]
        held_out = (kernel @ weights - leverage * targets) / (1 - leverage)
        best = np.sort(np.pad(held_out, ((0, 0), (0, 1))), axis=1)
        margins = (
            (best[:, -1] - best[:, -2])
            / np.sqrt(best[:, -1] + 1e-9)
            * np.where(held_out.argmax(axis=1) == self.truth, 1, -1)
        )
        arrays = {"weights": weights, "margins": margins}
        return {name: array.astype(np.float32) for name, array in arrays.items()}

    def ranked(self, vector: Vectors, count: int = 4) -> list[tuple[str, float]]:
        scores = _kernel(self._landmarks @ vector) @ self._weights
        return [(self.labels[index], float(scores[index])) for index in np.argsort(-scores)[:count]]

    def nearness(self, vector: Vectors, label: str) -> float:
        """How like the label's nearest example this is."""
        return float((self.examples[self.truth == self.labels.index(label)] @ vector).max())


def _sample(examples: np.ndarray) -> np.ndarray:
    return (
        examples
        if len(examples) <= _MOST_LANDMARKS
        else examples[np.linspace(0, len(examples) - 1, _MOST_LANDMARKS).astype(int)]
    )


def _kernel(similarities: np.ndarray) -> np.ndarray:
    return np.exp(_SHARPNESS * (similarities - 1))  # type: ignore[no-any-return]
