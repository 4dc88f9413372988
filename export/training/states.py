"""Token states of texts, computed once by layers that training doesn't change."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from engine.mirror.labels import WINDOW_TOKENS
from engine.runtime.batching import batches_by_length
from engine.runtime.checkpoint import MINILM
from engine.runtime.download import download
from engine.runtime.tokenizer import Tokenizer
from export.networks.bi_encoder import BiEncoder
from export.training.loop import best_device


def padded(sequences: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """Stack sequences on the training device, and give their attention mask."""
    mask = pad_sequence([torch.ones(len(s), dtype=torch.long) for s in sequences], True)
    return pad_sequence(list(sequences), True).to(best_device()), mask.to(best_device())


@torch.no_grad()
def token_states(
    network: BiEncoder, layers: Callable[[Tensor, Tensor], Tensor], texts: Sequence[str]
) -> list[Tensor]:
    """Run `layers` over each text. The states are kept in fp16, as a corpus of them is large."""
    distinct = list(dict.fromkeys(texts))
    ids = Tokenizer(download(MINILM, "tokenizer.json")).ids(distinct, WINDOW_TOKENS)
    states = {}
    for batch in batches_by_length([len(row) for row in ids], tokens=1024):
        tokens, mask = padded([torch.tensor(ids[position]) for position in batch])
        output = layers(network.embeddings.word_embeddings(tokens), mask).half().cpu()
        for position, row in zip(batch, output, strict=True):
            states[distinct[position]] = row[: len(ids[position])]
    return [states[text] for text in texts]


def drop_tokens(states: Tensor, share: float) -> Tensor:
    """Leave tokens out at random, which keeps a model from leaning on single words."""
    kept = torch.randperm(len(states))[: len(states) - int(share * len(states))]
    return states[kept.sort().values].float()
