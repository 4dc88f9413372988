from collections import Counter

import pytest

from engine.catalogue.built_in import built_in_catalogue
from engine.catalogue.entry import CONTENT
from engine.catalogue.lookup import find_character
from engine.catalogue.themes import life_themes
from engine.errors import InputError
from engine.mirror.labels import Labels
from engine.runtime.blueprint import ASSETS
from engine.text.sentences import split_sentences


@pytest.fixture(scope="module")
def entries():
    return built_in_catalogue()


def test_it_is_large_and_each_character_stands_once(entries):
    assert len({entry.id for entry in entries}) == len(entries) >= 1500
    assert len({(entry.film, entry.year) for entry in entries}) >= 700


def test_every_entry_is_complete(entries):
    for entry in entries:
        assert 50 <= len(entry.text.split()) <= 110, entry.id
        assert 2 <= len(set(entry.themes)) == len(entry.themes) <= 5, entry.id
        assert set(entry.themes) <= life_themes().keys(), entry.id
        assert set(entry.content) <= set(CONTENT), entry.id


def test_every_sentence_is_whole_and_written_once(entries):
    sentences = Counter(line for entry in entries for line in split_sentences(entry.text))
    assert [line for line, count in sentences.items() if count > 1] == []
    assert [line for line in sentences if len(line.split()) < 4 or line[0].islower()] == []


def test_every_theme_has_five_characters(entries):
    counts = Counter(theme for entry in entries for theme in entry.themes)
    assert [theme for theme in life_themes() if counts[theme] < 5] == []


def test_a_story_of_abuse_has_characters_that_it_may_draw(entries):
    gentle = Counter(theme for entry in entries if not entry.content for theme in entry.themes)
    assert [t.name for t in life_themes().values() if t.abuse and gentle[t.name] < 5] == []


def test_the_shipped_weights_know_exactly_these_themes():
    themes = life_themes()
    assert Labels.read(ASSETS / "bi-encoder").life == list(themes)
    assert {theme.other_side for theme in themes.values()} <= {None, *themes}


@pytest.mark.parametrize(
    "name", ["Eilis Lacey", "éilis LACEY", "eilis", "brooklyn-2015-eilis-lacey"]
)
def test_a_name_is_found_however_it_is_typed(entries, name):
    assert entries[find_character(entries, name)].film == "Brooklyn"


def test_a_shared_name_asks_for_the_film(entries):
    with pytest.raises(InputError, match=r"Add the film.*city-lights"):
        find_character(entries, "The Tramp")
    assert entries[find_character(entries, "The Tramp, City Lights")].year == 1931


def test_a_misspelt_name_gets_a_suggestion(entries):
    with pytest.raises(InputError, match="Did you mean Eilis Lacey"):
        find_character(entries, "Ellis Lacy")
