"""The engine, in this process."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from engine.catalogue.built_in import built_in_catalogue
from engine.catalogue.entry import Entry
from engine.catalogue.lookup import find_character
from engine.mirror.care import danger_in
from engine.mirror.index import Index
from engine.mirror.matcher import Matcher
from engine.mirror.reader import Reader
from engine.mirror.result import Mirror
from engine.mirror.story import MAX_CHARACTERS, MAX_TOKENS, story_text
from engine.runtime.blueprint import ASSETS, Blueprint
from engine.runtime.models import Models
from engine.summary.options import Reduction, SummaryOptions
from engine.summary.result import Summary
from engine.threads.thread import Thread

if TYPE_CHECKING:
    from engine.summary.summarizer import Summarizer


class LocalEngine:
    """Loads only what a call needs, so that a one-off command starts quickly."""

    def __init__(
        self, models: Models, catalogue: Callable[[], Sequence[Entry]] = built_in_catalogue
    ) -> None:
        self._models = models
        self._catalogue = catalogue

    def warm_up(self) -> None:
        """Prepare and load everything now, so that no request waits for it."""
        # Preparing takes the most memory, so it comes before the tokenizer and the catalogue.
        for name in ("sentence-encoder", "bi-encoder", "ccm"):
            self._models.session(Blueprint.read(ASSETS / name))
        _ = self.matcher, self._models.sentence_encoder

    def mirror(self, story: str, top: int = 3) -> Mirror:
        return self.matcher.mirror(story, top)

    def characters(self) -> Sequence[Entry]:
        return self.entries

    def similar(self, character_id: str, top: int) -> list[Entry]:
        ranked = self.matcher.similar(find_character(self.entries, character_id), top)
        return [self.entries[found.position] for found in ranked]

    def summarize(self, thread: Thread, options: SummaryOptions) -> Summary:
        return self.summarizer().summarize(thread, options)

    def draw_map(self, thread: Thread, options: SummaryOptions, summary: Summary) -> bytes:
        from engine.summary.drawing import as_png

        return as_png(self.summarizer().sentence_map(thread, options, summary, Reduction.PCA))

    def summarizer(self, encoder: str = "minilm") -> "Summarizer":
        from engine.summary import summarizer  # a mirror need not import all this

        models = self._models
        effort = summarizer.ON_CUDA if models.on_cuda else summarizer.ON_CPU
        return models.once(
            ("summarizer", encoder),
            lambda: summarizer.Summarizer(models.encoder(encoder), self.in_crisis, effort),
        )

    def in_crisis(self, texts: Sequence[str]) -> list[bool]:
        """Say of each text whether the mirror would answer it with support."""
        stories = [story_text(text[:MAX_CHARACTERS]) for text in texts]
        read = zip(stories, self.reader.read(stories, MAX_TOKENS), strict=True)
        return [danger_in(self.reader, story, reading) is not None for story, reading in read]

    @property
    def provider(self) -> str:
        """The one that a loaded model reports, whatever was asked for."""
        return self._models.sentence_encoder.session.provider

    @cached_property
    def entries(self) -> Sequence[Entry]:
        return self._catalogue()

    @property
    def reader(self) -> Reader:
        models = self._models
        return models.once("reader", lambda: Reader(models, Blueprint.read(ASSETS / "bi-encoder")))

    @property
    def matcher(self) -> Matcher:
        def load() -> Matcher:
            entries = self.entries
            ccm = self._models.session(Blueprint.read(ASSETS / "ccm"))
            reader = self.reader
            return Matcher(reader, ccm, Index(entries, reader, self._models.cache_dir))

        return self._models.once(self._catalogue, load)
