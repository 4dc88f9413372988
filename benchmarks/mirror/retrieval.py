"""Same-theme retrieval on held-out Theme Ontology notes: the paper's table, and the top_n curve."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer
from numpy.typing import NDArray
from safetensors.torch import load_file
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.mirror.common import Data, open_models
from engine.catalogue.entry import Entry
from engine.local import LocalEngine
from engine.mirror.matcher import Matcher
from engine.mirror.ranking import CANDIDATES, CCM_WEIGHT, compare
from engine.runtime.blueprint import ASSETS, TRAINED
from engine.runtime.vectors import Floats
from export.corpus.ontology import Note, Ontology
from export.networks.siamese import Siamese
from export.networks.weights import load_ccm
from export.training.states import padded

MEASURED_BUCKET = 8
CUTOFFS = (1, 5, 10)
TOP_N_CURVE = (5, 10, 20)
PAPER_TOP_N = 10

Rankings = NDArray[np.intp]


class Task:
    """Each note is a query against the notes of other stories; a hit shares a theme with it."""

    def __init__(self, notes: Sequence[Note], every: int) -> None:
        self.queries = slice(None, None, every)
        stories = np.array([note.story for note in notes])
        self.same_story = stories[self.queries, None] == stories
        themes = [set(note.themes) for note in notes]
        self.hits = np.array([[not a.isdisjoint(b) for b in themes] for a in themes[self.queries]])
        self.hits &= ~self.same_story

    def rank(self, scores: Floats) -> Rankings:
        return np.argsort(-np.where(self.same_story, -np.inf, scores[self.queries]))[
            :, : max(TOP_N_CURVE)
        ]

    def row(self, name: str, rankings: Rankings) -> str:
        possible = self.hits.sum(1)
        found = np.take_along_axis(self.hits, rankings[:, :10], 1)[possible > 0]
        possible = possible[possible > 0]
        discount = 1 / np.log2(np.arange(2, 12))
        ideal = discount.cumsum()
        recall = [found[:, :k].sum() / possible.sum() for k in CUTOFFS]
        ndcg = [
            (found[:, :k] @ discount[:k] / ideal[np.minimum(possible, k) - 1]).mean()
            for k in CUTOFFS
        ]
        reciprocal_rank = (found.any(1) / (found.argmax(1) + 1)).mean()
        figures = (f"{100 * figure:.1f}" for figure in (*recall, *ndcg, reciprocal_rank))
        return f"| {name} | {' | '.join(figures)} |"


@torch.no_grad()
def paper_selects(matcher: Matcher, run: Path | None) -> dict[str, Floats]:
    queries = [matcher.index.query(position) for position in range(len(matcher.index.entries))]
    ccm = load_ccm(ASSETS)
    cem = torch.cat([ccm.embed(*padded([torch.tensor(q.telling).float()])).cpu() for q in queries])
    selects = {"CEM": (cem @ cem.T).numpy()}
    if run:
        siamese = Siamese()
        siamese.load_state_dict(load_file(run / "siamese" / TRAINED))
        vectors = torch.tensor(np.array([query.embedding for query in queries]))
        rows = [siamese(vector.expand_as(vectors), vectors) for vector in vectors]
        selects["Siamese"] = torch.stack(rows).numpy()
    return selects


def main(
    data: Data,
    run: Annotated[Path | None, typer.Option(help="A training run, for the Siamese rows.")] = None,
    every: Annotated[int, typer.Option(help="The table asks with every nth note.")] = 5,
) -> None:
    ontology = Ontology(data / "theme-ontology" / "notes")
    found = ontology.notes([MEASURED_BUCKET], ontology.personal, min_words=12)
    notes = list({note.text: note for note in found}.values())
    texts = [note.text for note in notes]
    entries = [Entry(str(n), "", note.story, None, note.text) for n, note in enumerate(notes)]
    models = open_models()
    matcher = LocalEngine(models, lambda: entries).matcher
    index, task = matcher.index, Task(notes, every)

    def verdicts(query: int, others: Rankings) -> Floats:
        return compare(matcher.ccm, index.telling(query), [index.telling(o) for o in others])

    def refined(rankings: Rankings, top_n: int, select: Floats | None = None) -> Rankings:
        """Rank the first `top_n` again: by the CCM alone, or added to Select's score."""
        heads = rankings[:, :top_n]
        scores = np.array([verdicts(number * every, row) for number, row in enumerate(heads)])
        if select is not None:
            scores = CCM_WEIGHT * scores + np.take_along_axis(select[task.queries], heads, 1)
        return np.hstack([np.take_along_axis(heads, np.argsort(-scores), 1), rankings[:, top_n:]])

    words = TfidfVectorizer().fit_transform(texts)
    untuned = models.sentence_encoder.encode(texts)
    themes = np.array([index.scores(index.query(position)) for position in range(len(notes))])
    selects = {
        "Bag of words": (words @ words.T).toarray(),
        "Untuned encoder": untuned @ untuned.T,
        **paper_selects(matcher, run),
        "Themes": themes,
    }
    print(f"{len(notes)} notes\n\n| | R@1 | R@5 | R@10 | nDCG@1 | nDCG@5 | nDCG@10 | MRR |")
    for name, scores in selects.items():
        rankings = task.rank(scores)
        print(task.row(name, rankings))
        print(task.row(f"{name}, then CCM", refined(rankings, PAPER_TOP_N)), flush=True)
    for top_n in TOP_N_CURVE:
        print(task.row(f"top_n = {top_n}", refined(task.rank(themes), top_n, themes)), flush=True)
    whole = Task(notes, every=1)
    print(whole.row("All queries: themes", whole.rank(themes)), flush=True)
    shipped = [[r.position for r in matcher.similar(query, 10)] for query in range(len(notes))]
    print(whole.row(f"All queries: the default, top_n = {CANDIDATES}", np.array(shipped)))


if __name__ == "__main__":
    typer.run(main)
