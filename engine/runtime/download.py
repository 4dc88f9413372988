"""Fetches a checkpoint's files, which is the engine's only use of the network."""

from pathlib import Path

from huggingface_hub import hf_hub_download

from engine.errors import SetupError
from engine.runtime.checkpoint import Checkpoint


def download(checkpoint: Checkpoint, file: str, folder: Path | None = None) -> Path:
    """Fetch a file with a progress bar. One that is already in `folder` needs no network."""
    try:
        return Path(
            hf_hub_download(checkpoint.name, file, revision=checkpoint.revision, cache_dir=folder)
        )
    except Exception as error:  # the hub passes on whatever its HTTP client raises
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(
            f"Could not download {checkpoint.name}; first use needs to reach huggingface.co. "
            f"Check the connection and the free disk space, then try again. ({cause})"
        ) from error
