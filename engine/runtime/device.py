"""Chooses between the CPU and CUDA, by what really loads."""

import contextlib
import io
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import onnxruntime

from engine.errors import SetupError
from engine.runtime.blueprint import ASSETS

Choice = Literal["auto", "cpu", "cuda"]
Precision = Literal["fp32", "fp16", "int8"]

FATAL_ONLY = 4
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Device:
    provider: str
    precision: Precision
    batch_tokens: int

    @property
    def is_cuda(self) -> bool:
        return self.provider == CUDA.provider


CPU = Device("CPUExecutionProvider", "int8", batch_tokens=512)
CUDA = Device("CUDAExecutionProvider", "fp16", batch_tokens=32_768)


def choose_device(choice: Choice) -> Device:
    device = CPU
    if choice != "cpu":
        try:
            _try_cuda()
            device = CUDA
        except SetupError:
            if choice == "cuda":
                raise
    log.info("The models run on %s in %s.", device.provider, device.precision)
    return device


def open_session(model: Path, device: Device) -> Any:
    """Load a model on this device. onnxruntime would fall back to the CPU; this fails instead."""
    options = onnxruntime.SessionOptions()
    # Idle threads that spin would take the cores from the other models, and from the bot.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model, options, [device.provider], enable_fallback=False)
    if session.get_providers()[0] != device.provider:
        raise _no_cuda("its libraries did not load")
    return session


def _try_cuda() -> None:
    if CUDA.provider not in onnxruntime.get_available_providers():
        raise SetupError(
            "THREADMIRROR_DEVICE is cuda, but this onnxruntime is a CPU build. CUDA needs "
            "onnxruntime-gpu (x86-64 Linux or Windows) with no onnxruntime installed beside it: "
            "reinstall threadmirror in an environment of its own, or set the device to cpu."
        )
    onnxruntime.set_default_logger_severity(FATAL_ONLY)  # its failures reach us as exceptions
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # it prints each library that it misses
            onnxruntime.preload_dlls()
        open_session(ASSETS / "probe.onnx", CUDA).run(None, {"x": [[1.0]]})
    except SetupError:
        raise
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise _no_cuda(" ".join(str(error).split())[:200]) from error


def _no_cuda(cause: str) -> SetupError:
    return SetupError(
        f"CUDA is not usable: {cause}. Check that `nvidia-smi` shows a GPU and install "
        "threadmirror with its `cuda` extra, or set THREADMIRROR_DEVICE to cpu."
    )
