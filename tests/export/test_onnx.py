import re
import shutil

import onnx
import pytest

from engine.runtime.blueprint import ASSETS, GRAPH, MANIFEST

MODELS = ("sentence-encoder", "bi-encoder", "ccm")


@pytest.fixture(scope="module")
def exported(export, tmp_path_factory):
    """Export afresh from the shipped weights alone."""
    assets = tmp_path_factory.mktemp("export") / "assets"
    shutil.copytree(ASSETS, assets, ignore=shutil.ignore_patterns("*.onnx", MANIFEST))
    result = export("onnx", "--assets", assets)
    assert result.returncode == 0, result.stdout + result.stderr
    return assets, result.stdout


@pytest.mark.parametrize("precision", ["fp32", "fp16", "int8"])
@pytest.mark.parametrize("model", MODELS)
def test_the_engine_agrees_with_torch(exported, model, precision):
    _, report = exported
    lowest = float(
        re.search(rf"^{model} {precision}: lowest [a-z ]+ ([\d.]+)", report, re.MULTILINE)[1]
    )
    least_cosine = 0.9999 if precision == "fp32" else 0.99
    assert lowest >= (0.98 if model == "ccm" else least_cosine)


@pytest.mark.parametrize("model", MODELS)
def test_the_shipped_graph_is_the_one_that_was_checked_and_holds_no_weights(exported, model):
    assets, _ = exported
    fresh, shipped = (onnx.load(folder / model / GRAPH).graph for folder in (assets, ASSETS))
    assert fresh == shipped
    assert not any(tensor.raw_data for tensor in shipped.initializer)
    assert (assets / model / MANIFEST).read_text() == (ASSETS / model / MANIFEST).read_text()
