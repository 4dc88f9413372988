"""The training that makes the shipped weights, stage by stage."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from engine.catalogue.themes import life_themes
from engine.mirror.heads import Heads, Reading
from engine.mirror.labels import Labels
from export.corpus.example import Example
from export.corpus.pairs import Comparison, pair_examples
from export.networks.bi_encoder import BiEncoder
from export.networks.ccm import CCM
from export.networks.siamese import Siamese
from export.networks.weights import load_bi_encoder, save_weights
from export.training import bi_encoder, ccm, siamese
from export.training.comparisons import note_comparisons, story_comparisons
from export.training.loop import best_device
from export.training.states import token_states

LEARNING_RATES = {"notes": 1e-3, "characters": 1e-3, "stories": 7e-4, "polish": 8e-4}
SHORT_WORDS = 60
COMPARED_STORIES = 4500
COMPARED_NOTES = 6000


@dataclass(frozen=True)
class Corpus:
    ontology_themes: Sequence[str]
    notes: Sequence[Example]
    entries: Sequence[Example]
    stories: Sequence[Example]
    pairs: Sequence[Comparison] = ()


def curriculum(corpus: Corpus) -> dict[str, list[list[Example]]]:
    """Give each stage's epochs. The later ones keep some notes, so as not to forget them."""
    notes = random.Random(0).sample(corpus.notes, len(corpus.notes))
    even, odd = notes[::2], notes[1::2]
    paired = [story for story in corpus.stories if story.group]
    stories = [*corpus.stories, *pair_examples(corpus.pairs)]
    # These teach the most for the time they take, and the second stage has not seen them.
    short = [s for s in stories if not s.group and len(s.text.split()) < SHORT_WORDS]
    return {
        "notes": [notes, notes],
        "characters": [[*corpus.entries, *paired, *even]],
        "stories": [[*corpus.entries, *stories, *odd]],
        "polish": [
            short + even[::2],
            [*corpus.entries, *stories],
            stories + even[1::2],
        ],
    }


def train_bi_encoder(corpus: Corpus, run: Path, assets: Path) -> None:
    torch.manual_seed(0)
    network = BiEncoder(Labels(list(life_themes()), corpus.ontology_themes)).to(best_device())
    bi_encoder.name_the_themes(network)
    for stage, epochs in curriculum(corpus).items():
        if not (run / stage).is_dir():
            bi_encoder.train(network, epochs, LEARNING_RATES[stage], run / f"{stage}.pt")
            save_weights(network, run / stage / "bi-encoder")
        network = load_bi_encoder(run / stage).to(best_device())
    save_weights(network, assets / "bi-encoder")


def train_comparers(corpus: Corpus, run: Path, assets: Path) -> None:
    """Train the CCM, and the paper's Siamese Select, on the bi-encoder that `assets` holds."""
    rng = random.Random(0)
    themed = [story for story in corpus.stories if story.life and story.kind == "story"]
    stories = sorted(themed, key=lambda story: (story.group is None, rng.random()))
    stories = stories[:COMPARED_STORIES]
    notes = rng.sample(corpus.notes, min(COMPARED_NOTES, len(corpus.notes)))
    texts = [example.text for example in (*stories, *notes, *corpus.entries)]
    texts += [text for pair in corpus.pairs for text in (pair.text, *pair.grades)]
    readings = read_in_torch(assets, texts)
    life = Labels.read(assets / "bi-encoder").life
    comparisons = [
        *story_comparisons(stories, corpus.entries, readings, life),
        *note_comparisons(notes, readings),
        *corpus.pairs,
    ]

    torch.manual_seed(0)
    cross_encoder, classifier = CCM().to(best_device()), Siamese().to(best_device())
    ccm.train(cross_encoder, comparisons, readings, run / "ccm.pt")
    save_weights(cross_encoder, assets / "ccm")
    siamese.train(classifier, comparisons, readings, run / "siamese.pt")
    save_weights(classifier, run / "siamese")


def read_in_torch(assets: Path, texts: Sequence[str]) -> dict[str, Reading]:
    network, heads = load_bi_encoder(assets).to(best_device()), Heads(assets / "bi-encoder")
    states = token_states(network, network, texts)
    return {text: heads.hear(s.float().numpy()) for text, s in zip(texts, states, strict=True)}
