"""The model-written stories, the catalogue, and real posts with model-made labels."""

import gzip
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from engine.catalogue.built_in import built_in_catalogue
from engine.catalogue.themes import centrality
from engine.files import json_records, read_text
from engine.mirror.story import story_text
from export.corpus.example import Example

DATA = Path(__file__).parents[1] / "data"
LABELLED_WORDS = 100
HELD_OUT_ONE_IN = 20


def catalogue_examples() -> list[Example]:
    return [
        Example(entry.text, centrality(entry.themes), group=entry.id)
        for entry in built_in_catalogue()
    ]


def story_examples() -> list[Example]:
    ids = {(entry.character, entry.film): entry.id for entry in built_in_catalogue()}
    return [
        _example(story["text"], story, ids.get((story.get("character", ""), story.get("film", ""))))
        for file in sorted((DATA / "stories").rglob("*.jsonl"))
        for _, story in json_records(read_text(file))
    ]


def post_examples(posts: Path) -> list[Example]:
    """Join our labels, by the hash of each text, to a gzipped file of `{"title", "text"}`."""
    labels = {row["post"]: row for _, row in json_records(read_text(DATA / "post-labels.jsonl"))}
    examples = []
    for line in gzip.decompress(posts.read_bytes()).splitlines():
        post = json.loads(line)
        if label := labels.get(hashlib.sha256(post["text"].encode()).hexdigest()[:8]):
            words = f"{post['title']} {post['text']}".split()[:LABELLED_WORDS]
            examples.append(_example(" ".join(words), label))
    return examples


def is_held_out(example: Example) -> bool:
    """Thresholds and weights are chosen on these stories, so no model trains on them."""
    digest = hashlib.sha256(example.text.encode()).digest()
    return example.kind is not None and int.from_bytes(digest) % HELD_OUT_ONE_IN == 0


def _example(text: str, labels: Mapping[str, Any], group: str | None = None) -> Example:
    return Example(
        story_text(text),
        centrality(labels.get("themes", [])),
        kind=labels.get("kind", "story"),
        child=labels.get("child", False),
        group=group,
    )
