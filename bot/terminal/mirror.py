"""Prints the mirror's answer in a terminal."""

from rich.console import Console
from rich.text import Text

from bot.terminal.text import printable
from bot.wording import mirror_opening
from engine.mirror.result import Mirror


def print_mirror(console: Console, mirror: Mirror, local_helplines: str = "") -> None:
    console.print(_styled(mirror_opening(mirror, local_helplines)))
    for match in mirror.matches:
        console.print()
        console.print(character_line(match.character, match.film, match.year))
        console.print(Text(printable(match.why)))


def character_line(character: str, film: str, year: int | None) -> Text:
    return Text.assemble(
        (printable(character), "bold"),
        " · " if film else "",
        (printable(film), "italic"),
        f" ({year})" if year else "",
    )


def _styled(wording: str) -> Text:
    """The wording has only bold, italics and links, which is not worth a Markdown parser."""
    text = Text()
    for bold, part in enumerate(wording.replace("<http", "http").replace(">", "").split("**")):
        for italic, words in enumerate(part.split("*")):
            text.append(words, "bold" if bold % 2 else "italic" if italic % 2 else "")
    return text
