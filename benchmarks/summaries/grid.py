"""The paper's grid of encoder, reduction and method, through our own options."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.summaries.corpus import load
from benchmarks.summaries.measures import print_table, reference_length, rouge
from engine.runtime.models import Models
from engine.summary.axes import Encoder
from engine.summary.options import Method, Reduction, SummaryOptions
from engine.summary.summarizer import Summarizer

SETS = ("techsum", "divsumm", "opinosis", "basse-es", "vcsum-zh")
METHODS = (Method.TEXTRANK, Method.KMEANS, Method.GAUSSIAN_MIXTURE)


class _Remembering:
    """Every cell of the grid embeds the same sentences."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._known: dict[tuple[str, ...], np.ndarray] = {}

    def encode(self, texts: Sequence[str], max_tokens: int | None = None) -> np.ndarray:
        if tuple(texts) not in self._known:
            self._known[tuple(texts)] = self._encoder.encode(texts, max_tokens)
        return self._known[tuple(texts)]


def measure_grid(models: Models, data: Path, threads: int) -> None:
    cases = [case for name in SETS for case in load(data / f"summaries/{name}.jsonl")[:threads]]

    def score(summarizer: Summarizer, **choices: object) -> str:
        scores = []
        for case in cases:
            options = SummaryOptions(words=reference_length(case), **choices)
            points = summarizer.summarize(case.thread, options).points
            scores.append(rouge(case, [point.text for point in points]))
        return "{:.1f} / {:.1f}".format(*np.mean(scores, axis=0))

    summarizers = {
        name: Summarizer(_Remembering(models.encoder(name)), lambda texts: [False] * len(texts))
        for name in ("minilm", "labse")
    }
    rows = [
        [name, reduction, *(score(summarizer, method=m, reduction=reduction) for m in METHODS)]
        for (name, summarizer), reduction in product(summarizers.items(), Reduction)
    ]
    print_table(["Encoder", "Reduction", *METHODS], rows)
    for name, summarizer in summarizers.items():
        print(f"The briefing on {name}: {score(summarizer)}")
