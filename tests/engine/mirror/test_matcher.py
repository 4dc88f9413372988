import pytest

from engine.catalogue.entry import Entry
from engine.catalogue.lookup import find_character
from engine.errors import InputError
from engine.local import LocalEngine
from engine.mirror.story import MAX_CHARACTERS

CHATTER = (
    "So the weather has been all over the place this week and the bus timetable changed again. "
    "I had toast for breakfast, then went to pick up a parcel, and the queue went round the block. "
    "The cafe on the corner has a new sign, and they have repainted the railings by the park. "
)


@pytest.fixture(scope="module")
def shown(engine):
    entries = {entry.id: entry for entry in engine.entries}

    def shown(story, top=3):
        matches = engine.mirror(story, top).matches
        assert matches
        return [entries[match.id] for match in matches]

    return shown


@pytest.mark.parametrize(
    ("story", "theme"),
    [
        ("got laid off after 11 years and can't tell my wife", "losing a job"),
        ("My dad died in May and I still pick up the phone to call him.", "losing a parent"),
        ("mum doesn't know my name anymore. i visit daily", "caring for someone with dementia"),
        ("Two years without a drink today. How do I celebrate that?", "getting sober"),
        ("Mi perro murió ayer y lo echo mucho de menos.", "losing a pet"),
        ("Meine Frau und ich lassen uns nach 14 Jahren scheiden.", "divorce"),
        ("Je n'ai personne à qui parler, je passe mes soirées seule.", "loneliness"),
        ("Contei aos meus pais que sou gay.", "coming out"),
    ],
)
def test_a_story_draws_characters_who_lived_through_it(engine, shown, story, theme):
    assert theme in engine.mirror(story).themes
    assert theme in shown(story)[0].themes


def test_each_match_is_from_another_film_with_a_line_from_its_entry(engine, shown):
    story = "moved here for work in march and still know nobody"
    matches = engine.mirror(story, top=5).matches
    assert 1 < len({match.film for match in matches}) == len(matches) <= 5
    assert sorted(matches, key=lambda match: -match.score) == list(matches)
    for match, entry in zip(matches, shown(story, top=5), strict=True):
        assert match.why in entry.text
        assert match.why != entry.text


@pytest.mark.parametrize("repeats", [1, 3, 8])
def test_the_key_sentence_counts_when_it_comes_last(engine, repeats):
    story = CHATTER * repeats + "Anyway, my husband died on Tuesday."
    assert "losing a partner" in engine.mirror(story).themes


@pytest.mark.parametrize(
    ("story", "own_side", "other_side"),
    [
        ("my wife cheated on me with a coworker", "being cheated on", "being unfaithful"),
        ("i cheated on my wife with a coworker", "being unfaithful", "being cheated on"),
        ("I was bullied all through school.", "being bullied", "having been the bully"),
    ],
)
def test_nobody_is_shown_the_other_side(shown, story, own_side, other_side):
    entries = shown(story, top=10)
    assert own_side in entries[0].themes
    assert not any(other_side in entry.themes for entry in entries)


@pytest.mark.parametrize(
    "story",
    [
        "My ex used to hit me and check my phone. I got out two years ago.",
        "my father beat us when we were small and i still flinch",
        "im 12 and nobody in my new class talks to me",
    ],
)
def test_abuse_and_children_draw_no_perpetrator_romance_or_suicide(shown, story):
    assert [entry.id for entry in shown(story, top=10) if entry.content] == []


def test_a_low_story_is_not_handed_a_suicide(shown):
    entries = shown("I've been depressed for months and nothing is fun any more", top=20)
    assert not any("suicide" in entry.content for entry in entries)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "🎉🎉 <@123> https://example.org",
        "hey there!",
        "how do I parse a date in javascript?",
        "Whisk two eggs with the milk, add the flour, and fry in butter.",
    ],
)
def test_what_is_no_story_gets_no_match(engine, text):
    answer = engine.mirror(text)
    assert (answer.outcome, answer.reason, answer.matches) == ("no_match", "not_a_story", ())


def test_pain_that_no_character_shares_is_still_heard_as_a_story(models):
    winner = Entry("a", "Ada", "Tide", 2001, "She wins the race.", ("a hard-won success",))
    answer = LocalEngine(models, lambda: [winner]).mirror("my dog died and I can't stop crying")
    assert (answer.outcome, answer.reason) == ("no_match", "nobody_fits")


def test_a_story_past_the_limit_is_refused(engine):
    with pytest.raises(InputError, match="the most is 40,000"):
        engine.mirror("a" * (MAX_CHARACTERS + 1))


def test_similar_characters_share_a_theme_and_not_a_film(engine):
    position = find_character(engine.entries, "Eilis Lacey")
    eilis = engine.entries[position]
    refined, selected = (engine.matcher.similar(position, 5, refined=r) for r in (True, False))
    assert len(refined) == 5
    assert refined != selected
    for other in (engine.entries[found.position] for found in refined):
        assert other.film != eilis.film
        assert set(other.themes) & set(eilis.themes)
