"""The bi-encoder's readings of a whole catalogue, cached on disk by content and model."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.mirror.heads import TELLING_TOKENS, Reading
from engine.mirror.reader import Reader
from engine.runtime.cache import cached_folder
from engine.runtime.progress import with_progress

ENTRY_TOKENS = 512
STRONGEST_THEMES = 24
TEXTS_AT_ONCE = 64

Columns = dict[str, NDArray[Any]]


def stored_readings(reader: Reader, texts: Sequence[str], cache_dir: Path) -> Columns:
    """Give memory-mapped columns with a row for each text. Only new texts are read."""
    keys = np.array([hashlib.sha256(text.encode()).hexdigest()[:24] for text in texts], "S24")
    shelf = cache_dir / "catalogues" / reader.name
    name = hashlib.sha256(keys.tobytes()).hexdigest()[:12]
    return _open(cached_folder(shelf / name, lambda draft: _build(reader, texts, keys, draft)))


def as_row(reading: Reading) -> Columns:
    """Keep only the strongest themes, numbered with the life themes first."""
    probabilities = reading.themes
    strongest = np.argsort(-probabilities)[:STRONGEST_THEMES]
    return {
        "embedding": reading.embedding,
        "themes": strongest.astype(np.int16),
        "weights": probabilities[strongest],
        "telling": np.pad(reading.telling, [(0, TELLING_TOKENS - len(reading.telling)), (0, 0)]),
        "length": np.array(len(reading.telling), np.int16),
    }


def _open(folder: Path) -> Columns:
    return {file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")}


def _build(reader: Reader, texts: Sequence[str], keys: NDArray[Any], draft: Path) -> None:
    np.save(draft / "key.npy", keys)
    columns: Columns = {
        name: np.lib.format.open_memmap(
            draft / f"{name}.npy", "w+", value.dtype, (len(texts), *value.shape)
        )
        for name, value in as_row(reader.read([""], ENTRY_TOKENS)[0]).items()
    }
    unread = np.ones(len(texts), bool)
    for folder in draft.parent.iterdir():
        if folder.is_dir() and not folder.suffix:
            _copy_known(_open(folder), keys, columns, unread)
    places = defaultdict(list)
    for position in np.flatnonzero(unread).tolist():
        places[texts[position]].append(position)
    distinct = sorted(places, key=len)
    for start in with_progress(range(0, len(distinct), TEXTS_AT_ONCE), "Reading the catalogue"):
        batch = distinct[start : start + TEXTS_AT_ONCE]
        for text, reading in zip(batch, reader.read(batch, ENTRY_TOKENS), strict=True):
            for name, value in as_row(reading).items():
                columns[name][places[text]] = value


def _copy_known(
    earlier: Columns, keys: NDArray[Any], columns: Columns, unread: NDArray[np.bool]
) -> None:
    rows = {key: row for row, key in enumerate(earlier["key"].tolist())}
    for position, key in enumerate(keys.tolist()):
        if unread[position] and key in rows:
            unread[position] = False
            for name, column in columns.items():
                column[position] = earlier[name][rows[key]]
