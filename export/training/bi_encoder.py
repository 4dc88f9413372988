"""Teaches the bi-encoder themes, care, and which texts belong together."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.catalogue.themes import life_themes
from engine.mirror.labels import KINDS, LOGIT_SCALE
from export.corpus.example import Example
from export.networks.base import MASKED
from export.networks.bi_encoder import BiEncoder
from export.training.loop import best_device, fit, shuffled_batches
from export.training.states import drop_tokens, padded, token_states

BATCH_TOKENS = 1400
DROPPED_TOKENS = 0.15
GROUP_WEIGHT = 0.4
CARE_WEIGHT = 3.0
JOINED_WEIGHT = 0.3


def name_the_themes(network: BiEncoder) -> None:
    """Start each theme's row at the embedding of its name, so that rare themes work too."""
    themes = life_themes()
    wordings = {
        "life": [f"{name}. {themes[name].meaning}" for name in network.labels.life],
        "ontology": network.labels.ontology,
    }
    for head, texts in wordings.items():
        network.heads[head].data = centred_embeddings(network, texts)


def centred_embeddings(network: BiEncoder, texts: Sequence[str]) -> Tensor:
    means = [states.float().mean(0) for states in token_states(network, network, texts)]
    vectors = functional.normalize(torch.stack(means))
    return functional.normalize(vectors - vectors.mean(0)).to(best_device())


def train(
    network: BiEncoder,
    epochs: Sequence[Sequence[Example]],
    learning_rate: float,
    checkpoint: Path,
) -> None:
    """Train on each epoch's examples in turn."""
    texts = [example.text for epoch in epochs for example in epoch]
    states = dict(zip(texts, token_states(network, network.lower, texts), strict=True))
    lesson = Lesson(network, [example for epoch in epochs for example in epoch])
    rng = random.Random(0)
    batches = [
        [epoch[position] for position in batch]
        for epoch in epochs
        for batch in shuffled_batches([len(states[e.text]) for e in epoch], BATCH_TOKENS, rng)
    ]

    def loss_of(batch: list[Example]) -> Tensor:
        lower, mask = padded([drop_tokens(states[e.text], DROPPED_TOKENS) for e in batch])
        return lesson.loss(batch, network.upper(lower, mask), mask)

    fit(lesson, batches, loss_of, learning_rate, checkpoint)


class Lesson(nn.Module):
    """The losses, and a vector for each group of texts that is needed only while training."""

    def __init__(self, network: BiEncoder, examples: Sequence[Example]) -> None:
        super().__init__()
        self.network = network
        longest_last = sorted(examples, key=lambda example: len(example.text))
        groups = {example.group: example.text for example in longest_last if example.group}
        labels = network.labels
        self.rows = {
            head: {name: row for row, name in enumerate(names)}
            for head, names in [
                ("life", labels.life),
                ("ontology", labels.ontology),
                ("kind", labels.kinds),
                ("child", ["False", "True"]),
                ("group", list(groups)),
            ]
        }
        if groups:
            self.groups = nn.Parameter(centred_embeddings(network, list(groups.values())))

    def loss(self, batch: Sequence[Example], states: Tensor, mask: Tensor) -> Tensor:
        salience = states @ self.network.heads["salience"].T + (1 - mask)[..., None] * MASKED
        pooled = torch.einsum("btc,btw->bcw", salience.softmax(1), states)
        # The engine pools a long story across its windows. Pooling each text with its neighbour
        # teaches salience to prefer a crisis to a story, and a story to chatter, at no extra cost.
        mass = salience.logsumexp(1)
        share = (mass - mass.roll(1, 0)).sigmoid()[..., None]
        joined = share * pooled + (1 - share) * pooled.roll(1, 0)
        pairs = [_join(example, batch[i - 1]) for i, example in enumerate(batch)]
        return self._heads_loss(batch, pooled) + JOINED_WEIGHT * self._heads_loss(pairs, joined)

    def _heads_loss(self, batch: Sequence[Example], pooled: Tensor) -> Tensor:
        meaning, care = functional.normalize(pooled, dim=2).unbind(1)
        trust = torch.tensor([example.trust for example in batch], device=pooled.device)
        losses = (
            trust * self._error("life", meaning, [e.life for e in batch])
            + self._error("ontology", meaning, [dict.fromkeys(e.ontology, 1.0) for e in batch])
            + CARE_WEIGHT * self._error("kind", care, [{str(e.kind): 1.0} for e in batch])
            + self._error("child", care, [{str(e.child): 1.0} for e in batch])
        )
        if self.rows["group"]:
            groups = [{str(example.group): 1.0} for example in batch]
            losses = losses + GROUP_WEIGHT * self._error("group", meaning, groups)
        return losses.mean()

    def _error(self, head: str, vectors: Tensor, labels: Sequence[Mapping[str, float]]) -> Tensor:
        """Cross-entropy for each text. It is zero for a text with no label that the head knows."""
        rows = self.rows[head]
        target = torch.zeros(len(labels), len(rows))
        for position, weights in enumerate(labels):
            for name in weights.keys() & rows.keys():
                target[position, rows[name]] = weights[name]
        matrix = self.groups if head == "group" else self.network.heads[head]
        target = functional.normalize(target, p=1).to(vectors.device)
        return functional.cross_entropy(LOGIT_SCALE * vectors @ matrix.T, target, reduction="none")


def _join(one: Example, other: Example) -> Example:
    """Say what would be known of the two texts, read as one."""
    if one.kind is None or other.kind is None:
        return Example("")
    lighter, graver = sorted((one, other), key=lambda example: KINDS.index(str(example.kind)))
    return Example("", life=graver.life if lighter.kind == "not_a_story" else {}, kind=graver.kind)
