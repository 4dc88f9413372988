"""Checks that the engine, from text to result, computes what torch does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from huggingface_hub.constants import HF_HUB_CACHE
from scipy.stats import spearmanr

from engine.catalogue.built_in import built_in_catalogue
from engine.mirror.labels import WINDOW_TOKENS
from engine.mirror.ranking import compare
from engine.mirror.reader import Reader
from engine.runtime.blueprint import Blueprint
from engine.runtime.device import CPU, Precision
from engine.runtime.models import Models
from engine.runtime.vectors import Floats, unit
from export.networks.sentence_encoder import SentenceEncoder
from export.networks.weights import load_ccm
from export.training.ccm import pair_logits
from export.training.recipe import read_in_torch

LEAST_COSINE: dict[Precision, float] = {"fp32": 0.9999, "fp16": 0.99, "int8": 0.99}
LEAST_RANK_CORRELATION = 0.98
ENTRIES = 40
STORIES = (
    "got laid off after 11 years and can't tell my wife",
    "My mother doesn't recognise me any more. I still visit every Sunday, and bring her tulips.",
    "WE WON THE REGIONAL FINAL!!! three years of 6am practice 🎉",
    "Me mudé a otra ciudad por trabajo y todavía no conozco a nadie.",
    "Mein Bruder und ich reden seit der Beerdigung nicht mehr miteinander.",
    "Elle m'a quitté la veille de notre anniversaire.",
    "我的狗昨天去世了，家里安静得可怕。",
)


@dataclass(frozen=True)
class Parity:
    model: str
    precision: Precision
    measure: str
    worst: float
    least: float

    @property
    def holds(self) -> bool:
        return self.worst >= self.least

    def __str__(self) -> str:
        return (
            f"{self.model} {self.precision}: lowest {self.measure} {self.worst:.5f}, "
            f"{'above' if self.holds else 'BELOW'} {self.least}"
        )


def encoder_parity(blueprint: Blueprint, cache_dir: Path) -> Iterator[Parity]:
    texts = [*STORIES, *_entries()]
    expected = SentenceEncoder(blueprint.checkpoint).stages.encode(texts)
    for models in _in_each_precision(cache_dir):
        actual = models.encoder_of(blueprint).encode(texts)
        yield _cosines(blueprint.folder.name, models, np.asarray(expected), actual)


def mirror_parity(assets: Path, cache_dir: Path) -> Iterator[Parity]:
    """The CCM is fed by the bi-encoder of the same precision, so both errors count, as in use."""
    entries = _entries()
    texts = [*STORIES, *entries]
    expected = read_in_torch(assets, texts)
    states = {text: torch.from_numpy(reading.telling) for text, reading in expected.items()}
    network = load_ccm(assets)
    with torch.no_grad():
        verdicts = [
            pair_logits(network, [(states[s], states[e]) for e in entries]) for s in STORIES
        ]
    embeddings = np.array([expected[text].embedding for text in texts])

    for models in _in_each_precision(cache_dir):
        reader = Reader(models, Blueprint.read(assets / "bi-encoder"))
        actual = reader.read(texts, WINDOW_TOKENS)
        yield _cosines("bi-encoder", models, embeddings, np.array([r.embedding for r in actual]))

        ccm = models.session(Blueprint.read(assets / "ccm"))
        others = [reading.telling for reading in actual[len(STORIES) :]]
        worst = min(
            spearmanr(compare(ccm, story.telling, others), verdict.cpu()).statistic
            for story, verdict in zip(actual, verdicts, strict=False)
        )
        precision = models.device.precision
        yield Parity("ccm", precision, "rank correlation", worst, LEAST_RANK_CORRELATION)


def _entries() -> list[str]:
    catalogue = built_in_catalogue()
    return [entry.text for entry in catalogue[:: len(catalogue) // ENTRIES]]


def _in_each_precision(cache_dir: Path) -> Iterator[Models]:
    for precision in LEAST_COSINE:
        # torch has fetched the checkpoint already.
        yield Models(cache_dir, replace(CPU, precision=precision), downloads=Path(HF_HUB_CACHE))


def _cosines(model: str, models: Models, expected: Floats, actual: Floats) -> Parity:
    worst = float((unit(expected) * actual).sum(1).min())
    precision = models.device.precision
    return Parity(model, precision, "cosine", worst, LEAST_COSINE[precision])
