"""Text to token ids."""

from collections.abc import Sequence
from pathlib import Path

import tokenizers

# No token is longer than this, so what lies beyond would be cut off anyway.
MAX_CHARACTERS_PER_TOKEN = 24


class Tokenizer:
    """Never reconfigured once built, so that threads and models can share one."""

    def __init__(self, file: Path) -> None:
        self._tokenizer = tokenizers.Tokenizer.from_file(str(file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # Freeing the vocabulary takes 0.3 s. This cycle leaves that to the garbage collector,
        # which a command that is about to exit never runs.
        self._itself = self

    def ids(self, texts: Sequence[str], max_tokens: int) -> list[list[int]]:
        """Tokenise each text between its start and end marks, cut to `max_tokens` with them."""
        heads = [text[: max_tokens * MAX_CHARACTERS_PER_TOKEN] for text in texts]
        rows = (encoding.ids for encoding in self._tokenizer.encode_batch_fast(heads))
        return [row if len(row) <= max_tokens else row[: max_tokens - 1] + row[-1:] for row in rows]
