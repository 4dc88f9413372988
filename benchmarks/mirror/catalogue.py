"""Counts the built-in catalogue, and checks it against Wikipedia's film lists and plots.

A mismatch is a lead, not an error: the plots carry no year, so one may belong to a remake,
and the lists may give the year of a film's US release.
"""

import argparse
import gzip
import json
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from engine.catalogue.built_in import built_in_catalogue
from engine.catalogue.entry import Entry, slug
from engine.catalogue.themes import DATA, life_themes

RUN_WORDS = 8
NOT_NAMES = {"the", "of", "mr", "mrs", "miss", "dr"}

Film = tuple[str, int | None]
Records = dict[str, list[dict[str, Any]]]


def by_title(file: Path) -> Records:
    records = defaultdict(list)
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            records[slug(record["title"])].append(record)
    return dict(records)


def film_countries() -> dict[Film, str]:
    return {
        (film["title"], film["year"]): film["country"]
        for file in sorted((DATA / "characters").glob("*.toml"))
        for film in tomllib.loads(file.read_text(encoding="utf-8"))["film"]
    }


def words(text: str) -> list[str]:
    return slug(text).split("-")


def runs(text: str) -> set[tuple[str, ...]]:
    every = words(text)
    return set(zip(*(every[start:] for start in range(RUN_WORDS)), strict=False))


def report(heading: str, lines: list[str]) -> None:
    print(f"{heading}: {len(lines)}", *lines, sep="\n  ")


def print_counts(entries: list[Entry], countries: dict[Film, str]) -> None:
    print(f"Characters: {len(entries)}\nFilms: {len(countries)}")
    decades = Counter(entry.year // 10 * 10 for entry in entries if entry.year)
    print("Characters by decade:", ", ".join(f"{d}s {n}" for d, n in sorted(decades.items())))
    characters = sum(countries[entry.film, entry.year] != "US" for entry in entries) / len(entries)
    films = sum(country != "US" for country in countries.values()) / len(countries)
    print(f"From outside the US: {characters:.1%} of characters, {films:.1%} of films")
    sizes = Counter(theme for entry in entries for theme in entry.themes)
    smallest = min(life_themes(), key=sizes.__getitem__)
    print(f"Smallest theme: {smallest} ({sizes[smallest]} characters)")


def check_titles(countries: dict[Film, str], titles: Records) -> None:
    """The lists are of US films, so only a US film's absence says anything."""
    missing, other_year, agreeing = [], [], 0
    for (title, year), country in countries.items():
        years = sorted({record["year"] for record in titles.get(slug(title), [])})
        if year in years:
            agreeing += 1
        elif years:
            other_year.append(f"{title} ({year}, {country}): listed under {years}")
        elif country == "US":
            missing.append(f"{title} ({year})")
    print(f"Title and year agree: {agreeing} films")
    report("Listed under another year", other_year)
    report("US films not listed", missing)


def check_names(entries: list[Entry], plots: Records) -> None:
    """A name counts as found when the plot has any part of it."""
    checked = [entry for entry in entries if slug(entry.film) in plots]
    unnamed = []
    for entry in checked:
        told = {word for record in plots[slug(entry.film)] for word in words(record["plot"])}
        if not told & (set(words(entry.character)) - NOT_NAMES):
            unnamed.append(f"{entry.character}, {entry.film} ({entry.year})")
    print(f"Characters with a plot of the same title: {len(checked)}")
    report("Not named in that plot", unnamed)


def check_copying(entries: list[Entry], plots: Records) -> None:
    """Compare every entry with every plot, whatever its film."""
    owners = {run: entry.id for entry in entries for run in runs(entry.text)}
    shared = [
        f'{owners[run]} and {record["title"]}: "{" ".join(run)}"'
        for records in plots.values()
        for record in records
        for run in runs(record["plot"]) & owners.keys()
    ]
    report(f"Runs of {RUN_WORDS} words shared with a plot", sorted(shared))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds films/")
    folder = parser.parse_args().data / "films"
    try:
        titles, plots = by_title(folder / "titles.jsonl.gz"), by_title(folder / "plots.jsonl.gz")
    except OSError as error:
        parser.error(str(error))
    entries, countries = built_in_catalogue(), film_countries()
    print_counts(entries, countries)
    check_titles(countries, titles)
    check_names(entries, plots)
    check_copying(entries, plots)


if __name__ == "__main__":
    main()
