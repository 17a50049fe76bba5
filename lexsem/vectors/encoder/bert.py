"""The forward pass of BERT (Devlin et al. 2019) and its close kin, for models with no ONNX file."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

MODEL_TYPES = ("bert", "distilbert", "roberta", "xlm-roberta")

# Other spellings of the weights' names, and BERT's own.
_RENAMED = {
    r"^(bert|distilbert|roberta)\.": "",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    r"^transformer\.": "encoder.",
    r"\.q_lin\.": ".self.query.",
    r"\.k_lin\.": ".self.key.",
    r"\.v_lin\.": ".self.value.",
    r"\.out_lin\.": ".output.dense.",
    r"\.sa_layer_norm\.": ".attention.output.LayerNorm.",
    r"\.ffn\.lin1\.": ".intermediate.dense.",
    r"\.ffn\.lin2\.": ".output.dense.",
    r"\.output_layer_norm\.": ".output.LayerNorm.",
}


def can_run(config: Mapping[str, Any]) -> bool:
    return (
        config.get("model_type") in MODEL_TYPES
        and config.get("hidden_act", config.get("activation", "gelu")) in ("gelu", "gelu_new")
        and config.get("position_embedding_type", "absolute") == "absolute"
        and "auto_map" not in config  # The model brings code of its own.
    )


class Bert:
    def __init__(
        self, config: Mapping[str, Any], weights: Mapping[str, np.ndarray], depth: float = 1
    ) -> None:
        """`depth` is the share of the layers that are run."""
        self.weights = {}
        for name, weight in weights.items():
            for pattern, spelling in _RENAMED.items():
                name = re.sub(pattern, spelling, name)
            self.weights[name] = weight.astype(np.float32, copy=False)
        self.layers = round(depth * (config.get("n_layers") or config["num_hidden_layers"]))
        self.heads = config.get("n_heads") or config["num_attention_heads"]
        self.epsilon = config.get("layer_norm_eps", 1e-12)
        # RoBERTa numbers positions from after its padding token.
        is_roberta = "roberta" in config["model_type"]
        self.first_position = config.get("pad_token_id", 1) + 1 if is_roberta else 0

    def __call__(self, pieces: np.ndarray) -> np.ndarray:
        """Texts x pieces -> texts x pieces x dimensions. The texts have one length."""
        count, length = pieces.shape
        states = self.weights["embeddings.word_embeddings.weight"][pieces]
        states += self.weights["embeddings.position_embeddings.weight"][self.first_position :][
            :length
        ]
        if (segments := self.weights.get("embeddings.token_type_embeddings.weight")) is not None:
            states += segments[0]
        states = self._normalise(states.reshape(count * length, -1), "embeddings")
        for layer in (f"encoder.layer.{at}" for at in range(self.layers)):
            attended = self._attend(states, f"{layer}.attention.self", length)
            states += self._linear(attended, f"{layer}.attention.output.dense")
            states = self._normalise(states, f"{layer}.attention.output")
            hidden = _gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states += self._linear(hidden, f"{layer}.output.dense")
            states = self._normalise(states, f"{layer}.output")
        return states.reshape(count, length, -1)

    def _attend(self, states: np.ndarray, name: str, length: int) -> np.ndarray:
        shape = (-1, length, self.heads, states.shape[1] // self.heads)
        queries, keys, values = (
            self._linear(states, f"{name}.{part}").reshape(shape).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        scores = queries @ keys.swapaxes(2, 3) * shape[3] ** -0.5
        scores = np.exp(scores - scores.max(axis=3, keepdims=True))
        scores /= scores.sum(axis=3, keepdims=True)
        return (scores @ values).swapaxes(1, 2).reshape(states.shape)

    def _linear(self, states: np.ndarray, name: str) -> np.ndarray:
        result = states @ self.weights[f"{name}.weight"].T
        result += self.weights[f"{name}.bias"]
        return result

    def _normalise(self, states: np.ndarray, name: str) -> np.ndarray:
        states -= states.mean(axis=1, keepdims=True)
        variances = np.einsum("ij,ij->i", states, states) / states.shape[1]
        states *= ((variances + self.epsilon) ** -0.5)[:, None]
        states *= self.weights[f"{name}.LayerNorm.weight"]
        states += self.weights[f"{name}.LayerNorm.bias"]
        return states


def _gelu(values: np.ndarray) -> np.ndarray:
    """The tanh form, in place. It is within 0.001 of the exact one, and many times as fast."""
    for first in range(0, len(values), 32):  # Blocks stay in the CPU's cache.
        block = values[first : first + 32]
        block *= 0.5 + 0.5 * np.tanh(block * (0.79788456 + 0.03567741 * block * block))
    return values
