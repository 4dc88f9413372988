"""Folders that are built once, whole or not at all."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from engine.errors import SetupError


def cached_folder(folder: Path, build: Callable[[Path], None]) -> Path:
    """Return `folder`, first having `build` fill it if it isn't there.

    The folder gets its name only when it is complete. The lock makes other processes wait for
    that, and the system lifts it if its holder is killed.
    """
    if folder.is_dir():
        return folder
    from filelock import FileLock  # slow to import, and needed on first use only

    draft = folder.with_name(f"{folder.name}.part")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                build(draft)
                _flush(draft)
                draft.rename(folder)
    except OSError as error:
        raise SetupError(
            f"Could not write to {folder.parent}: {error.strerror or error}. "
            "Make room there, or set THREADMIRROR_CACHE_DIR to another folder."
        ) from error
    return folder


def _flush(folder: Path) -> None:
    """Without this, a power cut could leave the final name on files that are still empty."""
    for path in folder.iterdir():
        with path.open("rb+") as file:
            os.fsync(file.fileno())
