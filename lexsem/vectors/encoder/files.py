"""Find an encoder's files, in a folder or on a model hub. Only data is fetched, and never code."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexsem.errors import LexsemError
from lexsem.vectors.encoder import bert

EXAMPLE = "sentence-transformers/all-MiniLM-L6-v2"
_ONNX_FILES = ("onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx")


@dataclass(frozen=True)
class ModelFiles:
    config: dict[str, Any]
    tokenizer: Path
    weights: Path  # safetensors or ONNX
    is_sentence_model: bool  # trained for the mean of its last layer


def find_files(name: str) -> ModelFiles:
    folder = Path(os.path.expanduser(name))
    find = _in_folder(folder) if folder.is_dir() else _on_hub(name)
    if not (tokenizer := find("tokenizer.json")):
        raise LexsemError(
            f"The encoder {name} has no tokenizer.json. Save a fast tokenizer beside the model, "
            f"or choose another, such as {EXAMPLE}."
        )
    config = _read_config(path) if (path := find("config.json")) else {}
    # Where both exist, the safetensors serve: an ONNX file often ends in the head of some task.
    candidates = ("model.safetensors", *_ONNX_FILES) if bert.can_run(config) else _ONNX_FILES
    if not (weights := next(filter(None, map(find, candidates)), None)):
        raise LexsemError(
            f"The encoder {name} has no onnx/model.onnx or model.onnx, and no model.safetensors "
            f"with a config.json of the type {', '.join(bert.MODEL_TYPES)}. Export it with "
            f"`optimum-cli export onnx`, or choose another, such as {EXAMPLE}."
        )
    if weights.suffix == ".onnx":  # A large model keeps its weights beside the graph.
        find(next(each for each in candidates if weights.match(each)) + "_data")
    return ModelFiles(config, tokenizer, weights, find("modules.json") is not None)


def _read_config(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise LexsemError(f"{path} is damaged: {error}. Fetch the model again.") from error


def _in_folder(folder: Path) -> Callable[[str], Path | None]:
    return lambda file: folder / file if (folder / file).is_file() else None


def _on_hub(name: str) -> Callable[[str], Path | None]:
    import huggingface_hub as hub

    if Path(name).exists():
        raise LexsemError(f"{name} is a file. Give the encoder's folder, with its tokenizer.json.")
    if not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", name):
        raise LexsemError(
            f"{name}: no such folder. Give an encoder's, or a name such as {EXAMPLE}."
        )
    try:
        listed = set(hub.list_repo_files(name))
    except Exception as error:  # The errors of the hub's HTTP client have no narrower base.
        with suppress(ValueError):
            if isinstance(cached := hub.try_to_load_from_cache(name, "tokenizer.json"), str):
                return _in_folder(Path(cached).parent)
        raise _not_downloaded(name, error) from error

    def find(file: str) -> Path | None:
        try:
            return Path(hub.hf_hub_download(name, file)) if file in listed else None
        except Exception as error:
            raise _not_downloaded(name, error) from error

    return find


def _not_downloaded(name: str, error: Exception) -> LexsemError:
    cause = str(error).partition("\n")[0]
    return LexsemError(
        f"The encoder {name} is no folder, and could not be downloaded ({cause}). Check the name "
        f"and the network, or give a folder. A name looks like {EXAMPLE}."
    )
