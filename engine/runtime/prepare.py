"""Turns a blueprint into files that load quickly. Happens once for each model."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from safetensors import safe_open

from engine.errors import SetupError
from engine.runtime.blueprint import Blueprint
from engine.runtime.device import Precision
from engine.runtime.download import download

TABLE_ROWS_AT_ONCE = 16_384


def prepare_vocabulary(blueprint: Blueprint, downloads: Path, folder: Path) -> None:
    """Write the tokenizer and its embedding table, which is most of a multilingual model."""
    tokenizer = download(blueprint.checkpoint, "tokenizer.json", downloads)
    shutil.copyfile(tokenizer, folder / "tokenizer.json")
    file, _, name = blueprint.table.partition(":")
    weights = download(blueprint.checkpoint, file, downloads)
    with safe_open(weights, "numpy") as tensors:
        shape = tuple(tensors.get_slice(name).get_shape())
    with (folder / "table.npy").open("wb") as table:
        header = {"descr": "<f2", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(table, header)
        for start in range(0, shape[0], TABLE_ROWS_AT_ONCE):
            # Reopened for each slice: what has been read stays in memory while the file is open.
            with safe_open(weights, "numpy") as tensors:
                rows = tensors.get_slice(name)[start : min(start + TABLE_ROWS_AT_ONCE, shape[0])]
            table.write(rows.astype("<f2").tobytes())


def prepare_model(
    blueprint: Blueprint, precision: Precision, downloads: Path, folder: Path
) -> None:
    """Write `model.onnx` in a process of its own, which gives all its memory back as it ends."""
    files = {place.partition(":")[0] for place in blueprint.pretrained.values()}
    paths = {file: str(download(blueprint.checkpoint, file, downloads)) for file in files}
    # -P keeps a folder named `engine` in the working directory from being imported instead.
    program = [sys.executable, "-P", "-m", "engine.runtime.optimize"]
    arguments = [str(blueprint.folder), json.dumps(paths), precision, str(folder / "model.onnx")]
    if status := subprocess.call([*program, *arguments], stdin=subprocess.DEVNULL):  # noqa: S603
        raise SetupError(
            f"Preparing the {blueprint.folder.name} model stopped with status {status}. "
            f"Check that 1 GB is free, both in memory and in {folder.parent}, and try again."
        )
