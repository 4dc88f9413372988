"""A model as it is shipped: a graph without weights, and where to find them."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from engine.runtime.checkpoint import Checkpoint

ASSETS = Path(__file__).parents[1] / "assets"
GRAPH = "graph.onnx"
MANIFEST = "manifest.json"
TRAINED = "trained.safetensors"


@dataclass(frozen=True)
class Blueprint:
    folder: Path
    checkpoint: Checkpoint
    attention_heads: int
    width: int
    max_tokens: int
    table: str
    """The checkpoint's token embeddings. They stay outside the graph, so models can share them."""
    pretrained: Mapping[str, str]
    """For each graph tensor that isn't trained, its place in the checkpoint as `file:tensor`."""
    survives_int8: bool = True
    """If not, the CPU runs it in fp32."""

    @classmethod
    def read(cls, folder: Path) -> Self:
        fields = json.loads((folder / MANIFEST).read_bytes())
        return cls(folder, Checkpoint(**fields.pop("checkpoint")), **fields)

    def write(self) -> None:
        fields = {name: value for name, value in asdict(self).items() if name != "folder"}
        (self.folder / MANIFEST).write_text(json.dumps(fields, indent=1) + "\n", encoding="utf-8")

    def fingerprint(self) -> str:
        """Changes with the model and with how it is prepared, so no stale cache is used."""
        digest = hashlib.sha256()
        for file in (*sorted(self.folder.iterdir()), Path(__file__).with_name("optimize.py")):
            digest.update(file.read_bytes())
        return digest.hexdigest()[:12]
