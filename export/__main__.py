"""`python -m export`. Each command imports only what it needs: training runs without optimum."""

import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import platformdirs
import typer

from engine.errors import ThreadmirrorError
from engine.runtime.blueprint import ASSETS
from engine.runtime.checkpoint import LABSE, MINILM, Checkpoint

if TYPE_CHECKING:
    from export.graphs.parity import Parity

Assets = Annotated[Path, typer.Option(help="The folder of weights and graphs.")]
CacheDir = Annotated[
    Path,
    typer.Option(
        envvar="THREADMIRROR_CACHE_DIR",
        default_factory=lambda: platformdirs.user_cache_path("threadmirror"),
    ),
]


def train(
    ontology: Annotated[Path, typer.Option(exists=True, help="The Theme Ontology's notes folder.")],
    posts: Annotated[Path | None, typer.Option(exists=True, help="Real posts, gzipped.")] = None,
    pairs: Annotated[Path | None, typer.Option(help='{"title", "text", "similar"} lines.')] = None,
    only: Annotated[Literal["bi-encoder", "ccm"] | None, typer.Option(help="One stage.")] = None,
    run: Annotated[Path, typer.Option(help="Checkpoints; a stopped run goes on.")] = Path("runs"),
    assets: Assets = ASSETS,
) -> None:
    """Train the bi-encoder, then the CCM and the Siamese classifier. Uses a GPU if there is one."""
    from export.corpus.ontology import Ontology, frequent_themes, note_examples
    from export.corpus.pairs import read_pairs
    from export.corpus.stories import catalogue_examples, is_held_out, post_examples, story_examples
    from export.training.recipe import Corpus, train_bi_encoder, train_comparers

    notes = Ontology(ontology).training_notes()
    stories = story_examples() + (post_examples(posts) if posts else [])
    corpus = Corpus(
        frequent_themes(notes),
        note_examples(notes),
        catalogue_examples(),
        [story for story in stories if not is_held_out(story)],
        read_pairs(pairs) if pairs else [],
    )
    run.mkdir(parents=True, exist_ok=True)
    if only != "ccm":
        train_bi_encoder(corpus, run, assets)
    if only != "bi-encoder":
        train_comparers(corpus, run, assets)


def onnx(
    assets: Assets = ASSETS,
    labse: Annotated[bool, typer.Option(help="Also export LaBSE, a 1.9 GB download.")] = False,
) -> None:
    """Export the sentence encoder, the bi-encoder and the CCM, and check each against torch."""
    from export.graphs.models import export_bi_encoder, export_ccm, export_encoder
    from export.graphs.parity import encoder_parity, mirror_parity
    from export.graphs.trace import write_probe

    export_bi_encoder(assets)
    export_ccm(assets)
    write_probe(assets / "probe.onnx")
    with tempfile.TemporaryDirectory() as cache_dir:
        minilm = export_encoder(MINILM, assets / "sentence-encoder")
        _report([*encoder_parity(minilm, Path(cache_dir)), *mirror_parity(assets, Path(cache_dir))])
    if labse:
        _export_other_encoder(LABSE, assets / "labse")


def encoder(name: str, cache_dir: CacheDir) -> None:
    """Export a Hugging Face sentence encoder into the cache, for summaries to use by its name."""
    from engine.runtime.cache import cached_folder
    from engine.runtime.models import exported_encoder_folder
    from export.graphs.models import latest_checkpoint

    folder = exported_encoder_folder(cache_dir, name)
    cached_folder(folder, lambda draft: _export_other_encoder(latest_checkpoint(name), draft))
    print(f"Exported to {folder}")


def _export_other_encoder(checkpoint: Checkpoint, folder: Path) -> None:
    """Unlike the three main models, such an encoder may fail in int8, and then runs in fp32."""
    from export.graphs.models import export_encoder
    from export.graphs.parity import encoder_parity

    blueprint = export_encoder(checkpoint, folder)
    with tempfile.TemporaryDirectory() as cache_dir:
        checks = {check.precision: check for check in encoder_parity(blueprint, Path(cache_dir))}
    if not checks["int8"].holds:
        print(f"{checks.pop('int8')}, so CPUs will run it in fp32")
        replace(blueprint, survives_int8=False).write()
    _report(checks.values())


def _report(checks: Iterable["Parity"]) -> None:
    results = list(checks)
    print(*results, sep="\n")
    if not all(result.holds for result in results):
        raise typer.Exit(1)


def main() -> None:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    for command in (train, onnx, encoder):
        app.command()(command)
    try:
        app()
    except ThreadmirrorError as error:
        typer.echo(error, err=True)
        raise SystemExit(2) from None


if __name__ == "__main__":
    main()
