"""Turns Whisper's published weights into CTranslate2's 8-bit format, without torch. `models.fetch` runs it."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file

Weights = dict[str, Any]


def convert(source: Path, target: Path) -> None:
    config, generation, tokenizer = (
        json.loads((source / f"{name}.json").read_text(encoding="utf-8"))
        for name in ("config", "generation_config", "tokenizer")
    )
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(spec, load_file(source / "model.safetensors"))
    spec.register_vocabulary(_vocabulary(tokenizer, config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True)
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]


def _fill(spec: Any, weights: Weights) -> None:
    for side, name in ((spec.encoder, "model.encoder"), (spec.decoder, "model.decoder")):
        side.position_encodings.encodings = weights.pop(f"{name}.embed_positions.weight")
        _norm(side.layer_norm, weights, f"{name}.layer_norm")
        for index, layer in enumerate(side.layer):
            at = f"{name}.layers.{index}"
            _attention(layer.self_attention, weights, f"{at}.self_attn", ("qkv",))
            if side is spec.decoder:
                _attention(layer.attention, weights, f"{at}.encoder_attn", ("q", "kv"))
            _linear(layer.ffn.linear_0, weights, f"{at}.fc1")
            _linear(layer.ffn.linear_1, weights, f"{at}.fc2")
            _norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")
    _linear(spec.encoder.conv1, weights, "model.encoder.conv1")
    _linear(spec.encoder.conv2, weights, "model.encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights.pop("model.decoder.embed_tokens.weight")


def _attention(spec: Any, weights: Weights, name: str, fused: tuple[str, ...]) -> None:
    for linear, letters in zip(spec.linear, fused, strict=False):
        _linear(linear, weights, *(f"{name}.{letter}_proj" for letter in letters))
    _linear(spec.linear[-1], weights, f"{name}.out_proj")
    _norm(spec.layer_norm, weights, f"{name}_layer_norm")


def _linear(spec: Any, weights: Weights, *names: str) -> None:
    parts = [weights.pop(f"{name}.weight") for name in names]
    spec.weight = np.concatenate(parts)
    # Whisper's keys have no bias.
    spec.bias = np.concatenate(
        [weights.pop(f"{name}.bias", np.zeros(len(part), part.dtype)) for name, part in zip(names, parts, strict=True)]
    )


def _norm(spec: Any, weights: Weights, name: str) -> None:
    spec.gamma, spec.beta = weights.pop(f"{name}.weight"), weights.pop(f"{name}.bias")


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
