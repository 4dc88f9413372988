"""Times a 150-word story beside sentence-transformers, and on a catalogue of 100,000."""

import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
import typer
from sentence_transformers import CrossEncoder, SentenceTransformer

from benchmarks.mirror.common import Data, open_models, records
from engine.local import LocalEngine
from engine.runtime.checkpoint import MINILM

STORIES = 15
WORDS = 150
PEER_PAIRS = 25
LARGE = 100_000


def peer(texts: list[str], embeddings: np.ndarray) -> Callable[[str], object]:
    """The usual pipeline on the same base. Its cross-encoder's head is untrained, but as fast."""
    bi_encoder = SentenceTransformer(MINILM.name, revision=MINILM.revision)
    cross_encoder = CrossEncoder(MINILM.name, revision=MINILM.revision, max_length=512)

    def answer(story: str) -> object:
        best = np.argsort(-(embeddings @ bi_encoder.encode(story)))[:PEER_PAIRS]
        return cross_encoder.rank(story, [texts[position] for position in best], top_k=3)

    return answer


def main(data: Data) -> None:
    models = open_models()
    engine = LocalEngine(models)
    texts = [entry.text for entry in engine.entries]
    # Copies cost as much to search as distinct characters, and are read only once.
    copies = islice(cycle(engine.entries), LARGE)
    large = [replace(entry, id=str(n), film=str(n)) for n, entry in enumerate(copies)]
    systems = {
        "threadmirror": engine.mirror,
        f"threadmirror, {LARGE:,} entries": LocalEngine(models, lambda: large).mirror,
        "sentence-transformers": peer(texts, models.sentence_encoder.encode(texts, 32)),
    }
    words = (pair["a"].split() for pair in records(data / "stories/empathic-pairs.jsonl"))
    cut = dict.fromkeys(" ".join(story[:WORDS]) for story in words if len(story) >= WORDS)
    answered = (story for story in cut if engine.mirror(story).matches)
    seconds: dict[str, list[float]] = {name: [] for name in systems}
    for story in islice(answered, STORIES + 1):
        for name, answer in systems.items():
            started = time.perf_counter()
            answer(story)
            seconds[name].append(time.perf_counter() - started)
            time.sleep(0.3)  # lets torch's threads stop spinning
    medians = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    for name, median in medians.items():
        print(f"| {name} | {1000 * median:.0f} ms | {median / medians['threadmirror']:.2f}× |")


if __name__ == "__main__":
    typer.run(main)
