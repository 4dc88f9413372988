"""One text, and whatever is known about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Example:
    """What is unknown is left empty, and then teaches nothing."""

    text: str
    life: Mapping[str, float] = field(default_factory=dict)
    """Life themes, with how central each is."""
    trust: float = 1.0
    """How much the life themes count beside those of other examples."""
    ontology: tuple[str, ...] = ()
    kind: str | None = None
    child: bool | None = None
    group: str | None = None
    """Texts of one group belong together, as do a character and the stories written for it."""
