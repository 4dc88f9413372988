import logging
import os
import subprocess
import sys
from importlib import metadata

import onnxruntime
import pytest
from packaging.requirements import Requirement

from engine.errors import SetupError
from engine.runtime.device import CPU, choose_device


def choose_without_a_gpu(choice):
    program = (
        "import logging; logging.basicConfig(level='INFO');"
        f"from engine.runtime.device import choose_device; choose_device({choice!r})"
    )
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": "-1"}
    return subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )


def test_auto_takes_the_cpu_when_cuda_does_not_load_and_says_only_that():
    result = choose_without_a_gpu("auto")
    assert result.stdout == ""
    assert result.stderr.splitlines() == [
        "INFO:engine.runtime.device:The models run on CPUExecutionProvider in int8."
    ]


def test_cuda_fails_with_the_remedy_instead_of_falling_back():
    result = choose_without_a_gpu("cuda")
    assert result.returncode != 0
    assert "SetupError" in result.stderr
    assert "to cpu" in result.stderr


def test_cuda_on_a_cpu_build_explains_that_the_builds_overwrite_each_other(monkeypatch):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CPU.provider])
    with pytest.raises(SetupError, match="no onnxruntime installed beside it"):
        choose_device("cuda")


def test_cpu_is_taken_as_asked(caplog):
    with caplog.at_level(logging.INFO):
        assert choose_device("cpu") == CPU
    assert "int8" in caplog.text


@pytest.mark.parametrize(
    ("system", "machine", "build"),
    [
        ("linux", "x86_64", "onnxruntime-gpu"),
        ("win32", "AMD64", "onnxruntime-gpu"),
        ("linux", "aarch64", "onnxruntime"),
        ("win32", "ARM64", "onnxruntime"),
        ("darwin", "arm64", "onnxruntime"),
        ("darwin", "x86_64", "onnxruntime"),
    ],
)
@pytest.mark.parametrize("extra", ["", "cuda"])
def test_every_platform_installs_exactly_one_build(system, machine, build, extra):
    platform = {"sys_platform": system, "platform_machine": machine, "extra": extra}
    requirements = map(Requirement, metadata.requires("threadmirror"))
    builds = {
        r.name for r in requirements if "onnxruntime" in r.name and r.marker.evaluate(platform)
    }
    assert builds == {build}
