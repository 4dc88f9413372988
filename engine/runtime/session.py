"""Runs one prepared model over sequences of any number and length."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.runtime.batching import batches_by_length
from engine.runtime.device import Device, open_session
from engine.runtime.vectors import Floats

OUT_OF_MEMORY = ("Failed to allocate memory", "out of memory", "ALLOC_FAILED", "bad_alloc")


class Session:
    def __init__(self, model: Path, device: Device) -> None:
        self._session = open_session(model, device)
        self._device = device
        self._batch_tokens = device.batch_tokens

    @property
    def provider(self) -> str:
        return str(self._session.get_providers()[0])

    def run(
        self, sequences: Sequence[NDArray[Any]], first_lengths: Sequence[int] | None = None
    ) -> list[Floats]:
        """Give the output for each sequence of token vectors; one per token keeps its padding.

        Where a sequence is a pair of texts, `first_lengths` says where the second begins.
        """
        outputs: dict[int, Floats] = {}
        for batch in batches_by_length([len(s) for s in sequences], self._batch_tokens):
            inputs = _padded([sequences[position] for position in batch])
            if first_lengths is not None:
                starts = np.array([first_lengths[position] for position in batch])
                places = np.arange(inputs["attention_mask"].shape[1])
                inputs["token_type_ids"] = (places >= starts[:, None]).astype(np.int64)
            outputs.update(zip(batch, self._run_within_memory(inputs), strict=True))
        return [outputs[position] for position in range(len(sequences))]

    def _run_within_memory(self, inputs: dict[str, NDArray[Any]]) -> Floats:
        try:
            return self._run_batch(inputs)
        except Exception as error:  # onnxruntime tells this failure from others by text alone
            rows, tokens = inputs["attention_mask"].shape
            if rows == 1 or not any(sign in str(error) for sign in OUT_OF_MEMORY):
                raise
        self._batch_tokens = min(self._batch_tokens, rows * tokens // 2)
        halves = slice(rows // 2), slice(rows // 2, None)
        return np.concatenate(
            [self._run_within_memory({k: v[half] for k, v in inputs.items()}) for half in halves]
        )

    def _run_batch(self, inputs: dict[str, NDArray[Any]]) -> Floats:
        """I/O binding copies each input to the device once, and the output back once."""
        binding = self._session.io_binding()
        for name, values in inputs.items():
            binding.bind_cpu_input(name, values)
        binding.bind_output("output", "cuda" if self._device.is_cuda else "cpu")
        self._session.run_with_iobinding(binding)
        output: Floats = binding.copy_outputs_to_cpu()[0]
        return output


def _padded(sequences: Sequence[NDArray[Any]]) -> dict[str, NDArray[Any]]:
    shape = len(sequences), max(map(len, sequences))
    vectors = np.zeros((*shape, sequences[0].shape[1]), np.float32)
    mask = np.zeros(shape, np.int64)
    for row, sequence in enumerate(sequences):
        vectors[row, : len(sequence)] = sequence
        mask[row, : len(sequence)] = 1
    return {"token_vectors": vectors, "attention_mask": mask}
