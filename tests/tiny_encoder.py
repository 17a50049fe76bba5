"""Tiny encoders with random weights, in the folders that `--encoder` reads."""

import json

import numpy as np
from safetensors.numpy import save_file

LETTERS = "abcdefghijklmnopqrstuvwxyz"
PIECES = ["[UNK]", "[CLS]", "[SEP]", "cell", "stem", *LETTERS, *(f"##{c}" for c in LETTERS)]
WIDTH, LAYERS, HEADS = 8, 3, 2


def write_tokenizer(folder):
    folder.mkdir(parents=True, exist_ok=True)
    description = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "vocab": {piece: at for at, piece in enumerate(PIECES)},
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        },
    }
    (folder / "tokenizer.json").write_text(json.dumps(description))


def write_bert(folder):
    """A sentence model with safetensors weights, which are returned."""
    write_tokenizer(folder)
    shapes = {
        "embeddings.word_embeddings": (len(PIECES), WIDTH),
        "embeddings.position_embeddings": (64, WIDTH),
        "embeddings.token_type_embeddings": (2, WIDTH),
        "embeddings.LayerNorm": (WIDTH,),
    }
    for layer in (f"encoder.layer.{at}" for at in range(LAYERS)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            shapes[f"{layer}.attention.{name}"] = (WIDTH, WIDTH)
        shapes[f"{layer}.intermediate.dense"] = (2 * WIDTH, WIDTH)
        shapes[f"{layer}.output.dense"] = (WIDTH, 2 * WIDTH)
        shapes[f"{layer}.attention.output.LayerNorm"] = (WIDTH,)
        shapes[f"{layer}.output.LayerNorm"] = (WIDTH,)
    random, weights = np.random.default_rng(0), {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = random.normal(len(shape) == 1, 0.3, shape).astype(np.float32)
        if not name.endswith("embeddings"):
            weights[f"{name}.bias"] = random.normal(0, 0.1, shape[0]).astype(np.float32)
    save_file(weights, folder / "model.safetensors")
    config = {"model_type": "bert", "num_hidden_layers": LAYERS, "num_attention_heads": HEADS}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "modules.json").write_text("[]")
    return weights


def write_onnx(folder):
    """A graph of one look-up, in which a piece's state is its row of the identity matrix."""
    write_tokenizer(folder)
    table = np.eye(len(PIECES), dtype="<f4")
    node = _message((1, "table"), (1, "input_ids"), (2, "last_hidden_state"), (4, "Gather"))
    weights = _message((1, len(table)), (1, len(table)), (2, 1), (8, "table"), (9, table.tobytes()))
    graph = _message(
        (1, node),
        (2, "tiny"),
        (5, weights),
        (11, _tensor("input_ids", 7)),
        (12, _tensor("last_hidden_state", 1)),
    )
    (folder / "onnx").mkdir()
    (folder / "onnx/model.onnx").write_bytes(_message((1, 8), (7, graph), (8, _message((2, 13)))))


def _tensor(name, element_type):
    return _message((1, name), (2, _message((1, _message((1, element_type))))))


def _message(*fields):
    """Protocol Buffers, from (field number, value) pairs as onnx.proto numbers them."""
    parts = []
    for number, value in fields:
        if isinstance(value, int):
            parts += [_varint(number << 3), _varint(value)]
        else:
            value = value.encode() if isinstance(value, str) else value
            parts += [_varint(number << 3 | 2), _varint(len(value)), value]
    return b"".join(parts)


def _varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
