"""Trained weights, as the engine's assets keep them."""

import json
from dataclasses import asdict
from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import nn

from engine.mirror.labels import LABELS, Labels
from engine.runtime.blueprint import TRAINED
from export.networks.base import trained_tensors
from export.networks.bi_encoder import BiEncoder
from export.networks.ccm import CCM


def save_weights(network: nn.Module, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {name: tensor.half().cpu() for name, tensor in trained_tensors(network).items()}
    save_file(tensors, folder / TRAINED)
    if isinstance(network, BiEncoder):
        labels = json.dumps(asdict(network.labels), indent=1, ensure_ascii=False)
        (folder / LABELS).write_text(labels + "\n", encoding="utf-8")


def load_bi_encoder(assets: Path) -> BiEncoder:
    network = BiEncoder(Labels.read(assets / "bi-encoder"))
    network.load_state_dict(load_file(assets / "bi-encoder" / TRAINED), strict=False)
    return network.eval()


def load_ccm(assets: Path) -> CCM:
    network = CCM()
    network.load_state_dict(load_file(assets / "ccm" / TRAINED), strict=False)
    return network.eval()
