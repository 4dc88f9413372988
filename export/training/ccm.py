"""Teaches the CCM to rank the candidates for a text."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from engine.mirror.heads import Reading
from export.corpus.pairs import Comparison
from export.networks.ccm import CCM
from export.training.loop import fit, shuffled_batches
from export.training.states import drop_tokens, padded

BATCH_TOKENS = 2400
DROPPED_TOKENS = 0.2
GRADE_SHARPNESS = 3.0
LEARNING_RATE = 7e-4


def train(
    network: CCM,
    comparisons: Sequence[Comparison],
    readings: Mapping[str, Reading],
    checkpoint: Path,
) -> None:
    def tokens_in(comparison: Comparison) -> int:
        first = len(readings[comparison.text].telling)
        return sum(first + len(readings[other].telling) for other in comparison.grades)

    def states_of(text: str) -> Tensor:
        return drop_tokens(torch.from_numpy(readings[text].telling), DROPPED_TOKENS)

    def loss_of(positions: list[int]) -> Tensor:
        batch = [comparisons[position] for position in positions]
        pairs = [(states_of(c.text), states_of(other)) for c in batch for other in c.grades]
        logits = pair_logits(network, pairs).split([len(c.grades) for c in batch])
        return torch.stack([*map(_ranking_loss, logits, batch)]).mean()

    batches = shuffled_batches([*map(tokens_in, comparisons)], BATCH_TOKENS, random.Random(0))
    fit(network, batches, loss_of, LEARNING_RATE, checkpoint)


def pair_logits(network: CCM, pairs: Sequence[tuple[Tensor, Tensor]]) -> Tensor:
    states, mask = padded([torch.cat(pair).float() for pair in pairs])
    sides, _ = padded([(torch.arange(len(a) + len(b)) >= len(a)).long() for a, b in pairs])
    logits: Tensor = network(states, mask, sides)
    return logits


def _ranking_loss(logits: Tensor, comparison: Comparison) -> Tensor:
    grades = torch.tensor(list(comparison.grades.values()), device=logits.device)
    if grades.min() == grades.max():  # nothing to rank, so judge each pair by itself
        return functional.binary_cross_entropy_with_logits(logits, grades)
    return functional.cross_entropy(logits, (GRADE_SHARPNESS * grades).softmax(0))
