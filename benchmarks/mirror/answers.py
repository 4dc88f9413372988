"""Has a model judge the first character for each story, blind to the system that chose it.

`ask` writes the judge's questions, shuffled, and a key that the judge must not see. The judge
answers each with `{"id", "theme", "central", "wrong_side"}`, and `score` joins the two.
"""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from benchmarks.mirror.common import CASES, Data, open_models, records, share
from engine.catalogue.entry import Entry
from engine.local import LocalEngine

REAL_FROM_EACH_FILE = 100


def stories(data: Path) -> Iterator[dict[str, Any]]:
    rng = random.Random(0)
    posts = [p["text"] for p in records(data / "stories/posts.jsonl") if p["kind"] == "experience"]
    pairs = records(data / "stories/empathic-pairs.jsonl")
    anecdotes = sorted({pair[side] for pair in pairs for side in "ab"})
    for source, texts in (("real, posts", posts), ("real, anecdotes", anecdotes)):
        rng.shuffle(texts)
        yield from ({"set": source, "text": text} for text in texts[:REAL_FROM_EACH_FILE])
    for name in ("fresh", "sides", "languages"):
        for case in records(CASES / f"{name}.jsonl"):
            yield {"set": f"{name}, {case['language']}", **case}


def first_characters(engine: LocalEngine, texts: list[str]) -> dict[str, list[Entry | None]]:
    entries = {entry.id: entry for entry in engine.entries}
    firsts = {}
    for system, refined in (("threadmirror", True), ("Select alone", False)):
        answers = [engine.matcher.mirror(text, 1, refined=refined).matches for text in texts]
        firsts[system] = [entries[matches[0].id] if matches else None for matches in answers]
    return firsts


def ask(data: Data, folder: Path) -> None:
    cases = list(stories(data))
    firsts = first_characters(LocalEngine(open_models()), [case["text"] for case in cases])
    rng, key, questions = random.Random(0), [], []
    for number in rng.sample(range(len(cases)), len(cases)):
        chosen = {system: entries[number] for system, entries in firsts.items()}
        offered = sorted({entry for entry in chosen.values() if entry}, key=lambda entry: entry.id)
        ids = {entry: f"{len(questions)}{'ab'[place]}" for place, entry in enumerate(offered)}
        characters = {ids[e]: f"{e.character} ({e.film}): {e.text}" for e in offered}
        if characters:
            questions.append({"story": cases[number]["text"], "characters": characters})
        facts = {"set": cases[number]["set"], "pair": cases[number].get("pair")}
        key += [
            {**facts, "system": system, "character": entry and entry.id, "id": entry and ids[entry]}
            for system, entry in chosen.items()
        ]
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in (("questions", questions), ("key", key)):
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        (folder / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


def score(folder: Path) -> None:
    verdicts = {row["id"]: row for file in folder.glob("verdicts*.jsonl") for row in records(file)}
    groups = defaultdict(list)
    for row in records(folder / "key.jsonl"):
        judged = row | (verdicts[row["id"]] if row["id"] else {})
        groups[row["system"], row["set"]].append(judged)
        if row["set"].startswith(("real", "fresh")):
            groups[row["system"], "all real and fresh"].append(judged)
    print("| System | Stories | Answered | Shares a theme | Central | Commonest first |")
    for (system, name), rows in sorted(groups.items()):
        answered = [row for row in rows if row["id"]]
        commonest = Counter(row["character"] for row in answered).most_common(1)[0][1]
        figures = (
            share(row["id"] for row in rows),
            share(row["theme"] for row in answered),
            share(row["central"] for row in answered),
        )
        print(f"| {system} | {name} | {' | '.join(figures)} | {commonest / len(rows):.1%} |")
        if name.startswith("sides"):
            right = defaultdict(list)
            for row in rows:
                right[row["pair"]].append(row["id"] and row["theme"] and not row["wrong_side"])
            stories_right = share(flag for flags in right.values() for flag in flags)
            print(f"  right side: {stories_right} stories, {share(map(all, right.values()))} pairs")


if __name__ == "__main__":
    app = typer.Typer()
    app.command()(ask)
    app.command()(score)
    app()
