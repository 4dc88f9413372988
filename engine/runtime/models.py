"""The models on one device, each prepared and loaded when it is first needed."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import onnxruntime

from engine.errors import InputError
from engine.runtime.blueprint import ASSETS, Blueprint
from engine.runtime.cache import cached_folder
from engine.runtime.checkpoint import LABSE, MINILM
from engine.runtime.device import Choice, Device, Precision, choose_device
from engine.runtime.sentence_encoder import SentenceEncoder
from engine.runtime.session import Session
from engine.runtime.vocabulary import Vocabulary

Loaded = TypeVar("Loaded")

SHIPPED_ENCODERS = {
    "minilm": "sentence-encoder",
    MINILM.name.lower(): "sentence-encoder",
    "labse": "labse",
    LABSE.name.lower(): "labse",
}


def exported_encoder_folder(cache_dir: Path, name: str) -> Path:
    return cache_dir / "encoders" / name.lower().replace("/", "--")


class Models:
    def __init__(
        self, cache_dir: Path, device: Choice | Device = "auto", downloads: Path | None = None
    ) -> None:
        self.cache_dir = cache_dir
        self._downloads = downloads or cache_dir / "downloads"
        self._choice = device
        self._loaded: dict[object, Any] = {}
        self._loading = threading.RLock()

    def once(self, key: object, load: Callable[[], Loaded]) -> Loaded:
        """Load something at most once, however many threads ask for it."""
        if key not in self._loaded:
            with self._loading:
                if key not in self._loaded:
                    self._loaded[key] = load()
        loaded: Loaded = self._loaded[key]
        return loaded

    @property
    def device(self) -> Device:
        choice = self._choice
        if isinstance(choice, Device):
            return choice
        return self.once("device", lambda: choose_device(choice))

    @property
    def on_cuda(self) -> bool:
        return self.device.is_cuda

    @property
    def sentence_encoder(self) -> SentenceEncoder:
        return self.encoder("minilm")

    def encoder(self, name: str) -> SentenceEncoder:
        """Load `minilm`, `labse`, or a Hugging Face sentence encoder that has been exported."""
        shipped = SHIPPED_ENCODERS.get(name.lower())
        folder = ASSETS / shipped if shipped else exported_encoder_folder(self.cache_dir, name)
        if not folder.is_dir():
            raise InputError(
                f"No encoder is named {name!r}. Choose minilm or labse, or first export a "
                "Hugging Face model with `python -m export encoder NAME`."
            )
        return self.once(("encoder", folder), lambda: self.encoder_of(Blueprint.read(folder)))

    def encoder_of(self, blueprint: Blueprint) -> SentenceEncoder:
        session = self.session(blueprint)
        vocabulary = self.vocabulary(blueprint)
        return SentenceEncoder(vocabulary, session, blueprint.width, blueprint.max_tokens)

    def session(self, blueprint: Blueprint) -> Session:
        def build(draft: Path) -> None:
            from engine.runtime.prepare import prepare_model  # slow, so only on first use

            prepare_model(blueprint, self._precision(blueprint), self._downloads, draft)

        def load() -> Session:
            # Fused operators are onnxruntime's own, and may change from one version to the next.
            name = f"{self.name_of(blueprint)}-ort{onnxruntime.__version__}"
            folder = cached_folder(self.cache_dir / "models" / name, build)
            return Session(folder / "model.onnx", self.device)

        self._vocabulary_folder(blueprint)  # downloads first, so that its bar has the line
        return self.once(blueprint.folder, load)

    def name_of(self, blueprint: Blueprint) -> str:
        """Names a model as it runs here, for caches of what it computes."""
        return f"{blueprint.folder.name}-{blueprint.fingerprint()}-{self._precision(blueprint)}"

    def _precision(self, blueprint: Blueprint) -> Precision:
        wanted = self.device.precision
        return "fp32" if wanted == "int8" and not blueprint.survives_int8 else wanted

    def vocabulary(self, blueprint: Blueprint) -> Vocabulary:
        folder = self._vocabulary_folder(blueprint)
        return self.once(folder, lambda: Vocabulary(folder))

    def _vocabulary_folder(self, blueprint: Blueprint) -> Path:
        def build(draft: Path) -> None:
            from engine.runtime.prepare import prepare_vocabulary

            prepare_vocabulary(blueprint, self._downloads, draft)

        _ = self.device  # an unusable GPU is reported before a long download, not after it
        name = f"vocabulary-{blueprint.checkpoint.revision[:12]}"
        return cached_folder(self.cache_dir / "models" / name, build)
