"""The weights in a bundle of release 0.1.0, which holds four ONNX graphs and no safetensors.

Those graphs have every tensor of the checkpoint, but renamed, and some split or stacked.
"""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from motion_gen.core.errors import InputError

from .config import TOKEN_ROOT_WIDTH, Config

PROBE_FILE = "check.npz"  # inputs, and what the checkpoint made of them at export
_GRAPHS = ("encode", "decode", "condition", "denoise")
FILES = [PROBE_FILE, *(f"{name}.{kind}" for name in _GRAPHS for kind in ("onnx", "data"))]

Tensors = dict[str, np.ndarray]


def is_exported(folder: Path) -> bool:
    return (folder / PROBE_FILE).exists() and not any(folder.glob("*.safetensors"))


def read_tensors(folder: Path, config: Config) -> tuple[Tensors, Tensors]:
    """Those of the tokenizer and of the denoiser, under their names in a checkpoint."""
    try:
        encode, decode, once, each = (_named(folder / f"{name}.onnx") for name in _GRAPHS)
        return _under(encode | decode, "tokenizer."), _denoiser(once, each, config)
    except Exception as error:  # onnx and protobuf raise errors with no other common base
        reason = f"damaged or incomplete: {error}"
        raise InputError(f"the exported model in {folder} is {reason}") from error


def _denoiser(once: Tensors, each: Tensors, config: Config) -> Tensors:
    """From the tensors that were used `once` a step, and those used in `each` iteration."""
    width, found = config.denoiser.latent_dim, {}
    for name, layer, columns in (
        ("future_constraints", "future", 0),
        ("global_root_hybrid", "root_old", 0),
        ("global_root_hybrid_constraints", "root_new", -TOKEN_ROOT_WIDTH),  # the root is in both
        ("local_root_hybrid", "body_old", None),
        ("local_root_hybrid_constraints", "body_new", None),
    ):
        first = [] if columns == 0 else [each[f"layers.{layer}.weight"][:width, :columns]]
        found[f"{name}_proj.weight"] = np.hstack([*first, once[f"{layer}.weight"]])
        found[f"{name}_proj.bias"] = once[f"{layer}.bias"]
    for index, name in enumerate(("root", "body")):
        prefix = [once[f"prefix.{2 * index}"], np.zeros(width), once[f"prefix.{2 * index + 1}"]]
        attention = "seqTransEncoder.layers.0.self_attn.in_proj_"
        stage = {
            **_under(once, f"{name}."),
            **_under(once, f"projections.{index}.", attention),
            **_under(each, f"stacks.{index}.", "seqTransEncoder."),
            **_under(each, f"outputs.{index}.", "output_linear."),
            "learned_prefix_embedding.embedding.weight": np.stack(prefix),
            "time_tokens": each["times"][:, index, :width],
        }
        found |= _under(stage, "", f"backbone.{name}_model.")
    return found


def _named(path: Path) -> Tensors:
    """A graph's tensors. Those that torch's exporter left nameless are named by their use."""
    graph = onnx.load(path).graph
    found = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    products, prefixes = {}, 0
    for node in graph.node:
        stored = [name for name in node.input if name in found]
        if not stored:
            continue
        if node.op_type in ("Identity", "Cast"):  # equal to another tensor, or stored as float16
            found[node.output[0]] = found[stored[0]]
        elif node.op_type == "MatMul":
            products[node.output[0]] = found[stored[0]].T
        elif node.op_type == "Add" and stored[0].endswith("bias"):
            found[re.sub("bias$", "weight", stored[0])] = products[node.input[1]]
        elif node.op_type == "Add":
            found[f"prefix.{prefixes}"], prefixes = found[stored[0]], prefixes + 1
    return {name: values for name, values in found.items() if not name.endswith(".half")}


def _under(tensors: Tensors, old: str, new: str = "") -> Tensors:
    """The tensors whose names start with `old`, which is replaced by `new`."""
    return {new + name[len(old) :]: each for name, each in tensors.items() if name.startswith(old)}
