"""`threadmirror catalogue`"""

from dataclasses import asdict

from bot.cli.setup import load_settings, print_json
from engine.catalogue.files import read_catalogue


def export() -> None:
    """Print the catalogue as JSON Lines."""
    for entry in read_catalogue(load_settings().catalogue):
        print_json(asdict(entry))
