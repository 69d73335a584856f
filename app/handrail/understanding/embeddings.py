"""The small sentence model that lets Handrail understand without a key."""

import hashlib
import logging
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from handrail.errors import SetupError
from handrail.settings import Settings

Vectors = NDArray[np.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_MOST_TOKENS = 128
_MOST_CACHED = 40

log = logging.getLogger(__name__)


class Encoded(NamedTuple):
    sentence: Vectors
    words: Vectors
    """A row for each word that fitted the model's window."""


def unit(vectors: Vectors) -> Vectors:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))  # type: ignore[no-any-return]


class Embedder:
    def __init__(self, settings: Settings) -> None:
        model, tokenizer = (_fetch(settings.get("HANDRAIL_EMBEDDING_MODEL") or DEFAULT_MODEL, name) for name in _FILES)
        self._cache_dir = settings.cache_dir
        self._identity = f"{model.resolve()}:{model.stat().st_size}"
        described = Tokenizer.from_file(str(tokenizer))
        described.padding, described.truncation = None, Truncation(_MOST_TOKENS)
        self._tokenizer = described.compile()
        options = onnxruntime.SessionOptions()
        # A message is too small to share among threads, and a spinning pool would starve the event loop.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._known: dict[str, Vectors] = {}
        self._start, self._end = self._tokenizer.encode("").ids
        self.width = len(self.embed(""))

    def is_word(self, normal: str) -> bool:
        return self._tokenizer.token_to_id(normal) is not None

    def is_common(self, normal: str) -> bool:
        """Whether it is an ordinary word. The vocabulary has names too, but hardly ever with endings."""
        base = normal.removesuffix("s") if len(normal) > 3 else normal
        forms = (f"{base}s", f"{base.removesuffix('e')}ed", f"{base.removesuffix('e')}ing", f"{base}ly")
        return self.is_word(base) and (any(map(self.is_word, forms)) or base.endswith(("ed", "ing", "ly", "tion")))

    def common_words(self) -> list[str]:
        return sorted(
            word
            for word in self._tokenizer.get_vocab()
            if len(word) > 3 and word.isascii() and word.isalpha() and self.is_common(word)
        )

    def encode(self, words: Sequence[str]) -> Encoded:
        # One text at a time: the quantised model's answer would otherwise depend on the rest of its batch.
        ids, starts = [self._start], []
        for word in words:
            pieces = self._tokenizer.encode(word, add_special_tokens=False).ids or [self._end]
            if len(ids) + len(pieces) >= _MOST_TOKENS:
                break
            starts.append(len(ids))
            ids += pieces
        batch = np.array([[*ids, self._end]])
        feed = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": np.zeros_like(batch)}
        tokens = self._session.run(None, feed)[0][0]
        sentence = tokens.mean(axis=0)
        lengths = np.diff([*starts, len(ids)]).astype(np.float32)
        per_word: Any = np.add.reduceat(tokens[:-1], starts) / lengths[:, None] if starts else tokens[:0]
        return Encoded(unit(sentence), per_word)

    def embed(self, text: str) -> Vectors:
        return self.encode(text.split()).sentence

    def embed_known(self, texts: Sequence[str]) -> Vectors:
        """For an author's texts, which are asked for again and again."""
        for text in texts:
            if text not in self._known:
                self._known[text] = self.embed(text)
        return np.array([self._known[text] for text in texts], np.float32)

    def cached(self, inputs: object, compute: Callable[[], dict[str, Vectors]]) -> dict[str, Vectors]:
        """Arrays that follow from this model and these inputs alone, kept on disk so that a second start is quick."""
        name = hashlib.sha256(repr((self._identity, inputs)).encode()).hexdigest()[:24]
        path = self._cache_dir / f"{name}.npz"
        try:
            with np.load(path) as stored:
                with suppress(OSError):
                    path.touch()  # The least recently used are the first to go.
                return dict(stored)
        except (OSError, ValueError, EOFError, BadZipFile):
            arrays = compute()
        try:
            self._cache_dir.mkdir(parents=True, exist_ok=True)
            np.savez(draft := path.with_name(f"{name}.{os.getpid()}.part.npz"), allow_pickle=False, **arrays)
            draft.replace(path)
            for old in sorted(self._cache_dir.glob(f"{'?' * len(name)}.npz"), key=os.path.getmtime)[:-_MOST_CACHED]:
                old.unlink(missing_ok=True)
        except OSError as error:
            log.warning(
                "Every start will be slower: %s cannot be written (%s). Set HANDRAIL_CACHE_DIR.",
                self._cache_dir,
                error.strerror,
            )
        return arrays

    def embed_examples(self, texts: Sequence[str]) -> Vectors:
        return self.cached(list(texts), lambda: {"vectors": np.array([self.embed(text) for text in texts])})["vectors"]


def _fetch(model: str, name: str) -> Path:
    if (folder := Path(model).expanduser()).is_dir():
        if not (folder / name).is_file():
            raise SetupError(
                f"HANDRAIL_EMBEDDING_MODEL names a folder without {name}. Copy it there from {DEFAULT_MODEL}."
            )
        return folder / name
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(model, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))
    except Exception as error:
        raise SetupError(
            f"Cannot download {name} of {model} from huggingface.co ({type(error).__name__}). Check the network, or "
            f"put {' and '.join(_FILES)} in a folder and name it in HANDRAIL_EMBEDDING_MODEL."
        ) from None
