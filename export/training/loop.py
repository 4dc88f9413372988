"""A training loop that can be stopped at any time, and goes on where it was."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from engine.runtime.batching import batches_by_length
from export.networks.base import trained_tensors

Batch = TypeVar("Batch")

SAVE_EVERY = 50
WARM_UP = 0.05


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def shuffled_batches(lengths: Sequence[int], tokens: int, rng: random.Random) -> list[list[int]]:
    """Group positions by about equal length, so that little is padding, and shuffle the groups."""
    jittered = [round(length * rng.uniform(0.93, 1.07)) for length in lengths]
    batches = list(batches_by_length(jittered, tokens))
    rng.shuffle(batches)
    return batches


def fit(
    network: nn.Module,
    batches: Sequence[Batch],
    loss_of: Callable[[Batch], Tensor],
    learning_rate: float,
    checkpoint: Path,
) -> None:
    """Take one step for each batch that `checkpoint` has not seen yet."""
    parameters = [tensor for tensor in network.parameters() if tensor.requires_grad]
    optimizer = torch.optim.AdamW(parameters, learning_rate, betas=(0.9, 0.98), fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=best_device())
        network.load_state_dict(saved["network"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]
    network.train()
    losses, started = [], time.monotonic()
    for step, batch in enumerate(batches[done:], start=done + 1):
        progress = step / (len(batches) + 1)
        optimizer.param_groups[0]["lr"] = learning_rate * min(progress / WARM_UP, 1 - progress)
        torch.manual_seed(step)
        loss = loss_of(batch)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % SAVE_EVERY == 0 or step == len(batches):
            state = {"network": trained_tensors(network), "optimizer": optimizer.state_dict()}
            torch.save({**state, "step": step}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            print(
                f"{checkpoint.stem}: step {step}/{len(batches)}, "
                f"loss {sum(losses) / len(losses):.3f}, {time.monotonic() - started:.0f} s",
                flush=True,
            )
            losses.clear()
    network.eval()
