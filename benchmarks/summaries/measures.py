"""ROUGE, conversations reached, and how sure a difference is."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import mean
from types import SimpleNamespace

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.summaries.corpus import Case

RESAMPLES = 10_000
LARGEST = 8


def _units(text: str, language: str) -> list[str]:
    return list("".join(text.split())) if language == "chinese" else text.split()


def reference_length(case: Case) -> int:
    return round(mean(len(_units(text, case.language)) for text in case.references))


def rouge(case: Case, texts: Sequence[str]) -> np.ndarray:
    """Give ROUGE-1 and ROUGE-2 F1 of the quotes, best first, cut to the references' length."""
    kept = _units(" ".join(texts), case.language)[: reference_length(case)]
    scores = [_scorer(case.language).score(text, " ".join(kept)) for text in case.references]
    return 100 * np.mean([[each.fmeasure for each in score.values()] for score in scores], axis=0)


@cache
def _scorer(language: str) -> RougeScorer:
    if language == "english":
        return RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
    token = re.compile(r"\w" if language == "chinese" else r"\w+")
    tokenizer = SimpleNamespace(tokenize=lambda text: token.findall(text.lower()))
    return RougeScorer(["rouge1", "rouge2"], tokenizer=tokenizer)


def conversations_reached(case: Case, message_ids: Sequence[str]) -> int:
    largest = {number for number, _ in Counter(case.conversations.values()).most_common(LARGEST)}
    return len(largest & set(map(case.conversations.get, message_ids[:LARGEST])))


def interval(*sets: np.ndarray) -> str:
    """Give the mean of the sets' means, with its 95% interval from resampling threads."""
    random = np.random.default_rng(0)
    means = np.mean([random.choice(each, (RESAMPLES, len(each))).mean(axis=1) for each in sets], 0)
    low, high = np.percentile(means, [2.5, 97.5])
    return f"{np.mean([each.mean() for each in sets]):.1f} ({low:.1f} to {high:.1f})"


def print_table(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
