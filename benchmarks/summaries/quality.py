"""ROUGE and conversations reached, for the default summary and its peers."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.summaries.corpus import ENGLISH_SETS, LANGUAGES, Case, load, sentences_of
from benchmarks.summaries.measures import (
    LARGEST,
    conversations_reached,
    interval,
    print_table,
    reference_length,
    rouge,
)
from benchmarks.summaries.peers import PEERS
from engine.summary.options import SummaryOptions
from engine.summary.summarizer import Effort, Summarizer

OURS = "threadmirror"
UNSELECTED = "threadmirror, encoding everything"
EVERYTHING = Effort(candidates=100_000, tokens=64)


def measure_quality(summarizer: Summarizer, data: Path, meetings: int | None) -> None:
    ours = {OURS: summarizer, UNSELECTED: replace(summarizer, effort=EVERYTHING)}
    scores: dict[str, dict[str, np.ndarray]] = {system: {} for system in (*ours, *PEERS)}
    for name in LANGUAGES:
        cases = load(data / f"summaries/{name}.jsonl")[: meetings if name == "qmsum" else None]
        for system, by_set in scores.items():
            by_set[name] = np.array([rouge(case, _quotes(ours, system, case)) for case in cases])
            print(name, system, by_set[name].mean(axis=0).round(1), file=sys.stderr)
    print_table(
        ["System", "Mean ROUGE-1", "Mean ROUGE-2", *LANGUAGES],
        [
            [
                system,
                *(interval(*(sets[name][:, n] for name in ENGLISH_SETS)) for n in (0, 1)),
                *("{:.1f} / {:.1f}".format(*each.mean(axis=0)) for each in sets.values()),
            ]
            for system, sets in scores.items()
        ],
    )
    _print_leads(scores)


def _quotes(ours: dict[str, Summarizer], system: str, case: Case) -> list[str]:
    if system in PEERS:
        return [each.text for each in PEERS[system](sentences_of(case.thread), case.language)]
    summary = ours[system].summarize(case.thread, SummaryOptions(words=reference_length(case)))
    return [point.text for point in summary.points]


def _print_leads(scores: dict[str, dict[str, np.ndarray]]) -> None:
    """Differences are taken thread by thread, so their intervals are paired."""
    rows = []
    for name, own in scores[OURS].items():
        row = [name]
        for n in (0, 1):
            best = max(PEERS, key=lambda peer: scores[peer][name][:, n].mean())
            row.append(f"{interval((own - scores[best][name])[:, n])}, {best}")
        rows.append(row)
    print_table(["Set", "ROUGE-1 lead over the best peer", "ROUGE-2 lead"], rows)
    losses = ((scores[UNSELECTED][name] - scores[OURS][name])[:, 0] for name in ENGLISH_SETS)
    print(f"Pre-selection costs {interval(*losses)} ROUGE-1.\n")


def measure_reach(summarizer: Summarizer, data: Path) -> None:
    cases = load(data / "chats/irc-ubuntu.jsonl")
    options = SummaryOptions(points=LARGEST)
    picks = {
        OURS: [
            [p.message_id for p in summarizer.summarize(c.thread, options).points] for c in cases
        ]
    }
    for name, peer in PEERS.items():
        picks[name] = [
            [each.id for each in peer(sentences_of(c.thread), c.language)] for c in cases
        ]
    reached = {name: list(map(conversations_reached, cases, ids)) for name, ids in picks.items()}
    print_table(
        ["System", "Conversations reached", "By chat"],
        [[name, interval(np.array(counts)), counts] for name, counts in reached.items()],
    )
