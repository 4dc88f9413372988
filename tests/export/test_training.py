import hashlib
import json
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file

from engine.catalogue.themes import life_themes
from engine.errors import InputError
from engine.runtime.blueprint import TRAINED
from export.corpus.example import Example
from export.corpus.ontology import Ontology
from export.corpus.pairs import pair_examples, read_pairs
from export.corpus.stories import DATA, catalogue_examples, story_examples
from export.training import loop
from export.training.recipe import Corpus, read_in_torch, train_bi_encoder, train_comparers

PAIRS = [
    {"title": "She envies her sister.", "text": "He resents his brother's success.", "similar": 1},
    {"title": "She envies her sister.", "text": "He sails round the world.", "similar": 0},
    {"title": "He resents his brother's success.", "text": "Envy eats at him.", "similar": True},
]


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, PAIRS)))
    return read_pairs(tmp_path / "pairs.jsonl")


def test_texts_that_are_similar_through_another_form_one_group(pairs):
    examples = pair_examples(pairs)
    assert len(examples) == 3
    assert len({example.group for example in examples}) == 1


def test_a_pair_without_a_verdict_names_its_line(tmp_path):
    (tmp_path / "pairs.jsonl").write_text('{"title": "a", "text": "b"}')
    with pytest.raises(InputError, match=r'Line 1 .* needs "title", "text" and "similar"'):
        read_pairs(tmp_path / "pairs.jsonl")


def test_the_stories_name_only_known_themes_and_characters():
    stories = story_examples()
    assert {theme for story in stories for theme in story.life} == life_themes().keys()
    paired = sum(len(file.read_bytes().splitlines()) for file in DATA.glob("stories/paired/*"))
    assert sum(story.group is not None for story in stories) == paired


def test_notes_of_the_measured_stories_are_not_trained_on(tmp_path):
    ids = [f"movie: Film {number}" for number in range(30)]
    (tmp_path / "a.th.txt").write_text(
        "personal human experience\n=========\n\n:: Description\nAll.\n\n\n"
        "envy\n====\n\n:: Description\nEnvy.\n\n:: Parents\npersonal human experience\n"
    )
    note = ":: Major Themes\nenvy [She could not bear her sister's luck.]"
    (tmp_path / "a.st.txt").write_text("".join(f"{name}\n=====\n\n{note}\n\n\n" for name in ids))
    trained = {name for name in ids if int(hashlib.sha256(name.encode()).hexdigest(), 16) % 10 < 8}
    assert {note.story for note in Ontology(tmp_path).training_notes()} == trained != set(ids)


def test_a_stopped_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SAVE_EVERY", 2)

    def fit(checkpoint, stop_at=None):
        torch.manual_seed(0)
        network = torch.nn.Linear(3, 1).to(loop.best_device())

        def loss_of(batch):
            if batch == stop_at:
                raise KeyboardInterrupt
            return network(torch.randn(4, 3).to(loop.best_device())).square().mean()

        loop.fit(network, range(8), loss_of, 0.1, tmp_path / checkpoint)
        return network.weight

    with pytest.raises(KeyboardInterrupt):
        fit("stopped.pt", stop_at=5)
    assert torch.equal(fit("stopped.pt"), fit("unbroken.pt"))


@pytest.mark.usefixtures("export")
def test_the_recipe_learns_from_every_kind_of_example(tmp_path, pairs):
    entries = catalogue_examples()[-8:]
    groups = {entry.group for entry in entries}
    stories = [story for story in story_examples() if story.group in groups]
    notes = [
        Example(f"{who} {what}.", ontology=(theme,))
        for who in ("Ann", "Bo", "Cy")
        for theme, what in (("envy", "coveted a car"), ("fear", "dreaded the dark"))
    ]
    corpus = Corpus(["envy", "fear"], notes, entries, stories, pairs)
    assets = tmp_path / "assets"

    train_bi_encoder(corpus, tmp_path, assets)
    train_comparers(corpus, tmp_path, assets)

    reading = read_in_torch(assets, [stories[0].text])[stories[0].text]
    assert max(reading.kind, key=reading.kind.get) == "story"
    for model in ("bi-encoder", "ccm"):
        changes = [t for name, t in load_file(assets / model / TRAINED).items() if ".up" in name]
        assert changes
        assert all(change.any() for change in changes)
    assert (tmp_path / "siamese" / TRAINED).exists()


def test_training_needs_neither_optimum_nor_onnxruntime():
    program = (
        "import sys, export.__main__, export.training.recipe, export.corpus.stories;"
        "print({'optimum', 'onnxruntime'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
