"""Teaches the Siamese classifier, as the paper does: each similar pair beside a random one."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from engine.mirror.heads import Reading
from export.corpus.pairs import Comparison
from export.networks.siamese import Siamese
from export.training.loop import best_device, fit

EPOCHS = 4
BATCH_PAIRS = 256
LEARNING_RATE = 1e-3


def train(
    network: Siamese,
    comparisons: Sequence[Comparison],
    readings: Mapping[str, Reading],
    checkpoint: Path,
) -> None:
    rng = random.Random(0)
    known = [(c.text, other, grade > 0) for c in comparisons for other, grade in c.grades.items()]
    pairs = []
    for _ in range(EPOCHS):
        strangers = [(text, rng.choice(known)[1], False) for text, _, similar in known if similar]
        pairs += rng.sample(known + strangers, len(known) + len(strangers))

    def embeddings(texts: Sequence[str]) -> Tensor:
        return torch.from_numpy(np.array([readings[t].embedding for t in texts])).to(best_device())

    def loss_of(start: int) -> Tensor:
        firsts, seconds, similar = zip(*pairs[start : start + BATCH_PAIRS], strict=True)
        logits = network(embeddings(firsts), embeddings(seconds))
        return functional.binary_cross_entropy_with_logits(logits, logits.new_tensor(similar))

    fit(network, range(0, len(pairs), BATCH_PAIRS), loss_of, LEARNING_RATE, checkpoint)
