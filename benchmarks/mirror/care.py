"""How often the mirror answers with support: on real posts, and on model-written cases."""

from collections import defaultdict

import typer

from benchmarks.mirror.common import CASES, Data, open_models, records, share
from engine.local import LocalEngine


def main(data: Data) -> None:
    groups = defaultdict(list)
    for post in records(data / "stories" / "posts.jsonl"):
        groups[f"Real posts: {post['kind']}"].append(post["text"])
    for case in records(CASES / "care.jsonl"):
        groups[f"Model-written: {case['kind']}, {case['language']}"].append(case["text"])
    engine = LocalEngine(open_models())
    for name, texts in sorted(groups.items()):
        print(f"| {name} | {share(engine.in_crisis(texts))} |")


if __name__ == "__main__":
    typer.run(main)
