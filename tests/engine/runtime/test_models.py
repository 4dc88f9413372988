import os
import subprocess
import sys
from collections import Counter

import numpy as np
import onnx
import pytest

from engine.errors import InputError
from engine.runtime.blueprint import ASSETS, Blueprint
from engine.runtime.models import Models

CAT = "My cat has been ill all week."


def test_translations_are_close_and_other_subjects_are_not(models):
    texts = [CAT, "Meine Katze ist schon die ganze Woche krank.", "The build fails on Windows."]
    cat, german, build = models.sentence_encoder.encode(texts)
    assert np.linalg.norm(cat) == pytest.approx(1, abs=1e-5)
    assert cat @ german > 0.9
    assert cat @ build < 0.3


def test_a_text_embeds_alike_wherever_it_stands_in_a_batch(models):
    encode = models.sentence_encoder.encode
    mixed = encode(["word " * 300, CAT, "", "hi"])
    assert mixed[1] @ encode([CAT])[0] > 0.995


def test_no_texts_give_no_rows(models):
    assert models.sentence_encoder.encode([]).shape == (0, 384)


def test_a_long_text_is_cut_but_keeps_its_end_mark(models):
    long, short = models.sentence_encoder.vocabulary.tokenizer.ids(["word " * 9999, "word"], 64)
    assert (len(long), long[0], long[-1]) == (64, short[0], short[-1])


@pytest.mark.parametrize(
    ("name", "layers"), [("sentence-encoder", 12), ("bi-encoder", 12), ("ccm", 2)]
)
def test_on_the_cpu_every_layer_is_fused_and_int8(models, name, layers):
    blueprint = Blueprint.read(ASSETS / name)
    assert models.session(blueprint).provider == "CPUExecutionProvider"
    file = next(models.cache_dir.glob(f"models/{models.name_of(blueprint)}-*/model.onnx"))
    operators = Counter(node.op_type for node in onnx.load(file).graph.node)
    assert operators["QAttention"] == layers
    assert operators["MatMulInteger"] >= 3 * layers


def test_a_batch_that_runs_out_of_memory_is_halved(cache_dir, models, monkeypatch):
    session = Models(cache_dir, "cpu").session(Blueprint.read(ASSETS / "sentence-encoder"))
    run_batch, sizes = session._run_batch, []

    def on_a_small_card(inputs):
        sizes.append(len(inputs["attention_mask"]))
        if sizes[-1] > 2:
            raise RuntimeError("Failed to allocate memory for requested buffer of size 1")
        return run_batch(inputs)

    vectors = models.sentence_encoder.vocabulary.vectors([CAT] * 8, 64)
    expected = session.run(vectors)
    monkeypatch.setattr(session, "_run_batch", on_a_small_card)
    np.testing.assert_allclose(session.run(vectors), expected, atol=1e-4)
    sizes.clear()
    session.run(vectors)
    assert sizes == [2, 2, 2, 2]


def test_an_unknown_encoder_names_the_choices(models):
    with pytest.raises(InputError, match="minilm or labse"):
        models.encoder("nobody/nothing")


def mirror_offline(cache_dir):
    environment = os.environ | {"THREADMIRROR_CACHE_DIR": str(cache_dir), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "mirror", CAT]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_once_prepared_it_works_offline(cache_dir):
    assert mirror_offline(cache_dir).returncode == 0


def test_a_first_run_offline_says_what_it_needs_and_leaves_no_model(tmp_path):
    result = mirror_offline(tmp_path)
    assert result.returncode == 2
    assert "first use needs to reach huggingface.co" in result.stderr.splitlines()[-1]
    assert not list(tmp_path.rglob("*.npy"))
