"""Writes a network as a blueprint: its graph without weights, and where each weight is found."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from optimum.exporters.onnx import OnnxConfig, export
from safetensors import safe_open
from torch import Tensor, nn
from transformers import AutoConfig, PretrainedConfig, PreTrainedModel

from engine.errors import InputError
from engine.runtime.blueprint import GRAPH, Blueprint
from engine.runtime.checkpoint import Checkpoint
from engine.runtime.download import download
from export.networks.base import trained_tensors

OPSET = 17
WRAPPER = "network."


class Traceable(PreTrainedModel):
    """optimum exports transformers' models only, so this presents any network as one."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__(PretrainedConfig())
        self.network = network

    def forward(
        self, token_vectors: Tensor, attention_mask: Tensor, token_type_ids: Tensor | None = None
    ) -> dict[str, Tensor]:
        sides = [] if token_type_ids is None else [token_type_ids]
        return {"output": self.network(token_vectors, attention_mask, *sides)}


class Signature(OnnxConfig):  # type: ignore[misc]
    """The inputs and the output that the engine's sessions expect."""

    NORMALIZED_CONFIG_CLASS = staticmethod(lambda config: config)

    def __init__(self, width: int, takes_pairs: bool) -> None:
        super().__init__(PretrainedConfig())
        mask = torch.tensor([[1] * 9, [1] * 6 + [0] * 3])
        self.sample = {"token_vectors": torch.randn(2, 9, width), "attention_mask": mask}
        if takes_pairs:
            self.sample["token_type_ids"] = torch.tensor([[0] * 4 + [1] * 5] * 2)
        self.output_axes = {0: "batch"}

    @property
    def inputs(self) -> dict[str, dict[int, str]]:
        return {name: {0: "batch", 1: "tokens"} for name in self.sample}

    @property
    def outputs(self) -> dict[str, dict[int, str]]:
        return {"output": self.output_axes}

    def generate_dummy_inputs(self, *_: Any, **__: Any) -> dict[str, Tensor]:
        return dict(self.sample)


def write_blueprint(
    network: nn.Module,
    checkpoint: Checkpoint,
    folder: Path,
    *,
    max_tokens: int,
    takes_pairs: bool = False,
    files: Mapping[str, str] = {"": "model.safetensors"},
) -> Blueprint:
    """`files` gives the checkpoint's file for each prefix of the network's tensor names."""
    config = AutoConfig.from_pretrained(checkpoint.name, revision=checkpoint.revision)
    folder.mkdir(parents=True, exist_ok=True)
    model = _trace(network, Signature(config.hidden_size, takes_pairs), folder / GRAPH)
    names = [tensor.name for tensor in model.graph.initializer]
    places = _places(checkpoint, files)
    frozen = [name for name in names if name not in trained_tensors(network)]
    tables = [place for name, place in places.items() if name.endswith("word_embeddings.weight")]
    if not tables or set(frozen) - places.keys():
        raise InputError(f"{checkpoint.name} is not a BERT-like encoder saved as safetensors.")
    onnx.save(model, folder / GRAPH)
    blueprint = Blueprint(
        folder,
        checkpoint,
        attention_heads=config.num_attention_heads,
        width=config.hidden_size,
        max_tokens=max_tokens,
        table=tables[0],
        pretrained={name: places[name] for name in frozen},
    )
    blueprint.write()
    return blueprint


def write_probe(file: Path) -> None:
    """Write the smallest model that shows whether a provider can really compute."""
    x, y = (onnx.helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, [1, 1]) for n in "xy")
    product = onnx.helper.make_node("MatMul", ["x", "x"], ["y"])
    graph = onnx.helper.make_graph([product], "probe", [x], [y])
    opsets = [onnx.helper.make_opsetid("", OPSET)]
    onnx.save(onnx.helper.make_model_gen_version(graph, opset_imports=opsets), file)


def _trace(network: nn.Module, signature: Signature, file: Path) -> onnx.ModelProto:
    if network(*signature.sample.values()).ndim == 3:
        signature.output_axes[1] = "tokens"
    traceable: nn.Module = Traceable(network)
    with warnings.catch_warnings(action="ignore"):  # parity is checked; the tracer only guesses
        export(
            traceable.eval(),
            signature,
            file,
            OPSET,
            do_constant_folding=False,  # folding would lose the checkpoint's tensor names
            disable_dynamic_axes_fix=True,
        )
    model = onnx.load(file)
    for tensor in model.graph.initializer:
        tensor.name = tensor.name.removeprefix(WRAPPER)
        tensor.ClearField("raw_data")
    for node in model.graph.node:
        node.input[:] = [name.removeprefix(WRAPPER) for name in node.input]
    return model


def _places(checkpoint: Checkpoint, files: Mapping[str, str]) -> dict[str, str]:
    places: dict[str, str] = {}
    for prefix, file in files.items():
        with safe_open(download(checkpoint, file), "numpy") as tensors:
            places |= {prefix + name: f"{file}:{name}" for name in tensors.offset_keys()}
    return places
