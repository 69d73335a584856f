"""Fetches a Llama-shaped model and writes it as 8-bit GGUF: python -m tests.support.gguf_conversion REPO FILE"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

EIGHT_BIT = gguf.GGMLQuantizationType.Q8_0


def tensors(path):
    """A safetensors file is the length of a JSON index, the index, and the data. NumPy has no bfloat16."""
    with path.open("rb") as file:
        index = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        data = np.memmap(file, np.uint8, "r", offset=file.tell())
    index.pop("__metadata__", None)
    for name, entry in index.items():
        stored = np.asarray(data[slice(*entry["data_offsets"])])
        yield name, gguf.dequantize(stored, gguf.GGMLQuantizationType[entry["dtype"]]).reshape(entry["shape"])


def interleaved(weights, head_size):
    """Transformers rotates a head's first half against its second, and llama.cpp rotates neighbours."""
    within_head = np.arange(head_size).reshape(2, -1).T.ravel()
    return weights[(np.arange(0, len(weights), head_size)[:, None] + within_head).ravel()]


def describe(writer, config, head_size):
    for add, key in [
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
        (writer.add_rope_freq_base, "rope_theta"),
    ]:
        add(config[key])
    writer.add_rope_dimension_count(head_size)


def add_vocabulary(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    kinds = {added["id"]: gguf.TokenType.CONTROL for added in tokenizer["added_tokens"] if added["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([tokens[number] for number in range(len(tokens))])
    writer.add_token_types([kinds.get(number, gguf.TokenType.NORMAL) for number in range(len(tokens))])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def convert(folder, target):
    config = json.loads((folder / "config.json").read_bytes())
    head_size = config["hidden_size"] // config["num_attention_heads"]
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    # Under another name until it is whole, so that an interrupted run is not taken for a finished one.
    writer = gguf.GGUFWriter(unfinished := target.with_suffix(".part"), "llama")
    describe(writer, config, head_size)
    add_vocabulary(writer, folder)
    for name, weights in tensors(folder / "model.safetensors"):
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            weights = interleaved(weights, head_size)
        kind = EIGHT_BIT if weights.ndim > 1 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quantize(weights, kind), raw_dtype=kind)
    for write in (writer.write_header_to_file, writer.write_kv_data_to_file, writer.write_tensors_to_file):
        write()
    writer.close()
    unfinished.replace(target)


if __name__ == "__main__":
    convert(Path(snapshot_download(sys.argv[1], allow_patterns=["*.json", "model.safetensors"])), Path(sys.argv[2]))
