"""Fills a graph with its weights, and tunes it for one precision. `prepare` runs this program."""

import json
import logging
import shutil
import sys
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import onnx
import onnxruntime
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_by_fusion
from safetensors import safe_open

from engine.runtime.blueprint import GRAPH, TRAINED, Blueprint
from engine.runtime.progress import with_progress

FLOAT = onnx.TensorProto.FLOAT


def optimize(blueprint: Blueprint, files: Mapping[str, str], precision: str, model: Path) -> None:
    """Each step passes a file to the next, so that only one at a time holds the weights."""
    steps: list[Callable[[Path, Path], object]] = [
        partial(_add_weights, blueprint, files),
        _fold_constants,
        partial(_fuse, blueprint, precision),
        _quantize if precision == "int8" else shutil.copyfile,
    ]
    with tempfile.TemporaryDirectory(dir=model.parent) as drafts:
        source = blueprint.folder / GRAPH
        for number, step in enumerate(with_progress(steps, f"Preparing {blueprint.folder.name}")):
            target = Path(drafts, f"{number}.onnx")
            step(source, target)
            source = target
        source.rename(model)


def _add_weights(
    blueprint: Blueprint, files: Mapping[str, str], source: Path, target: Path
) -> None:
    model = onnx.load(source)
    for tensor in model.graph.initializer:
        if place := blueprint.pretrained.get(tensor.name):
            file, _, name = place.partition(":")
            path = Path(files[file])
        else:
            path, name = blueprint.folder / TRAINED, tensor.name
        with safe_open(path, "numpy") as tensors:
            tensor.raw_data = tensors.get_tensor(name).astype("<f4").tobytes()
    onnx.save(model, target)


def _fold_constants(source: Path, target: Path) -> None:
    """Among other things, this adds each trained low-rank change to its pretrained weight."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(target)
    options.add_session_config_entry("session.disable_prepacking", "1")
    # Those rewrites would hide the patterns that the fusion looks for.
    in_the_way = ["ConstantSharing", "MatMulAddFusion", "LayerNormFusionL1", "GeluFusionL1"]
    onnxruntime.InferenceSession(
        source, options, ["CPUExecutionProvider"], disabled_optimizers=in_the_way
    )


def _fuse(blueprint: Blueprint, precision: str, source: Path, target: Path) -> None:
    options = FusionOptions("bert")
    options.enable_embed_layer_norm = False  # the table is looked up outside the graph
    fused = optimize_by_fusion(
        onnx.load(source), "bert", blueprint.attention_heads, blueprint.width, options
    )
    if precision == "fp16":
        fused.convert_float_to_float16(keep_io_types=True)
    onnx.save(fused.model, target)


def _level_tokens(graph: onnx.GraphProto) -> None:
    """Scale each token's activations to the same height around the products that follow a GELU.

    int8 has one scale for a whole batch. There a few tokens tower over the rest, which would be
    left with a handful of levels. Since (x / h) @ W * h is x @ W, the result stays the same.
    """
    make = onnx.helper.make_node
    activations = {node.output[0] for node in graph.node if node.op_type == "BiasGelu"}
    graph.initializer.append(onnx.helper.make_tensor("least_height", FLOAT, [], [0.2]))
    nodes = []
    for node in graph.node:
        if node.op_type != "MatMul" or node.input[0] not in activations:
            nodes.append(node)
            continue
        (x, weight), [y] = node.input, node.output
        nodes += [
            make("ReduceMax", [x], [f"{x}/max"], f"{node.name}/max", axes=[-1]),
            make("Max", [f"{x}/max", "least_height"], [f"{x}/height"], f"{node.name}/height"),
            make("Div", [x, f"{x}/height"], [f"{x}/level"], f"{node.name}/level"),
            make("MatMul", [f"{x}/level", weight], [f"{y}/level"], node.name),
            make("Mul", [f"{y}/level", f"{x}/height"], [y], f"{node.name}/restore"),
        ]
    graph.CopyFrom(
        onnx.helper.make_graph(nodes, graph.name, graph.input, graph.output, graph.initializer)
    )


def _quantize(source: Path, target: Path) -> None:
    model = onnx.load(source)
    _level_tokens(model.graph)
    quantize_dynamic(
        model,
        target,
        op_types_to_quantize=["MatMul", "Attention"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # processors without VNNI overflow on full-range weights
        extra_options={"DefaultTensorType": FLOAT, "MatMulConstBOnly": True},
    )


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # onnxruntime's tools give advice meant for model authors
    folder, paths, wanted, destination = sys.argv[1:]
    optimize(Blueprint.read(Path(folder)), json.loads(paths), wanted, Path(destination))
