"""Exports each of the engine's models."""

from pathlib import Path

from huggingface_hub import model_info

from engine.errors import InputError
from engine.mirror.heads import TELLING_TOKENS
from engine.mirror.labels import WINDOW_TOKENS
from engine.runtime.blueprint import Blueprint
from engine.runtime.checkpoint import MINILM, Checkpoint
from export.graphs.trace import write_blueprint
from export.networks.sentence_encoder import SentenceEncoder
from export.networks.weights import load_bi_encoder, load_ccm


def latest_checkpoint(name: str) -> Checkpoint:
    try:
        return Checkpoint(name, str(model_info(name).sha))
    except (OSError, ValueError) as error:
        raise InputError(f"Hugging Face gives no model named {name!r}.") from error


def export_encoder(checkpoint: Checkpoint, folder: Path) -> Blueprint:
    network = SentenceEncoder(checkpoint).eval()
    files = network.checkpoint_files()
    return write_blueprint(network, checkpoint, folder, max_tokens=network.max_tokens, files=files)


def export_bi_encoder(assets: Path) -> Blueprint:
    network = load_bi_encoder(assets)
    return write_blueprint(network, MINILM, assets / "bi-encoder", max_tokens=WINDOW_TOKENS)


def export_ccm(assets: Path) -> Blueprint:
    return write_blueprint(
        load_ccm(assets), MINILM, assets / "ccm", max_tokens=2 * TELLING_TOKENS, takes_pairs=True
    )
