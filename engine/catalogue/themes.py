"""The life themes that stories and characters are matched on."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Theme:
    """data/themes.toml explains each field."""

    name: str
    group: str
    meaning: str
    ontology: Sequence[str] = ()
    other_side: str | None = None
    abuse: bool = False
    about_suicide: bool = False


@cache
def life_themes() -> Mapping[str, Theme]:
    groups = tomllib.loads((DATA / "themes.toml").read_text(encoding="utf-8"))
    return {
        name: Theme(name, group, **fields)
        for group, themes in groups.items()
        for name, fields in themes.items()
    }


def centrality(themes: Sequence[str]) -> dict[str, float]:
    """Weigh a list of themes whose first is the central one."""
    return {theme: 1.0 if place == 0 else 0.5 for place, theme in enumerate(themes)}
