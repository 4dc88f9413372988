import pytest

from bot.request import Kind, Refusal
from bot.rules import Scope
from bot.usecases import notices, privacy
from bot.usecases.platform import Nearby
from bot.usecases.similar import suggest_characters
from engine.threads.thread import Message
from tests.standins.discord.scenes import CRISIS, STORY


def tell(club, words="", pointed_at=None, opening=None, text=STORY):
    async def typed(_):
        return words

    async def nearby(_):
        return Nearby(*(by and Message(by, by, text) for by in (pointed_at, opening)))

    club.platform.words, club.platform.nearby = typed, nearby


@pytest.mark.parametrize(
    ("scope", "pointed_at", "opening", "whose"),
    [
        (Scope.OPENING, "wren", "ash", "wren"),
        (Scope.OPENING, "imke", "ash", "ash"),
        (Scope.OPENING, "imke", None, None),
        (Scope.OWN, "imke", "ash", None),
        (Scope.OWN, None, "wren", "wren"),
        (Scope.ANY, "imke", "ash", "imke"),
    ],
)
async def test_whose_message_a_bare_mention_means(club, scope, pointed_at, opening, whose):
    club.rule(scope=scope)
    tell(club, "", pointed_at, opening)
    answer = await club.ask(Kind.MIRROR)
    assert answer.author_id == whose if whose else answer == notices.NOT_YOURS
    assert club.store.servers.stories("club") == {"wren"} & {whose}


async def test_someone_who_opted_out_is_mirrored_only_for_themselves(club):
    privacy.opt_out(club.store, "ash")
    tell(club, opening="ash")
    assert await club.ask(Kind.MIRROR) == notices.NO_CHARACTERS
    assert (await club.ask(Kind.MIRROR, asker_id="ash")).mirror.matches


async def test_nobody_can_mark_another_as_at_risk(club):
    tell(club, opening="ash", text=CRISIS)
    assert await club.ask(Kind.MIRROR) == notices.NO_CHARACTERS
    assert await club.ask(Kind.MIRROR, refusal=Refusal.BUSY) == notices.REFUSALS[Refusal.BUSY]


@pytest.mark.parametrize(
    "refusal", [Refusal.BUSY, Refusal.COOLING_DOWN, Refusal.PAUSED, Refusal.SWITCHED_OFF]
)
async def test_danger_comes_before_every_refusal(club, refusal):
    tell(club, STORY)
    assert await club.ask(Kind.MIRROR, refusal=refusal, was_told=True) is None
    for told in ({"words": CRISIS}, {"pointed_at": "wren", "text": CRISIS}):
        tell(club, **told)
        answer = await club.ask(Kind.MIRROR, refusal=refusal, was_told=True)
        assert answer
        assert answer.mirror.outcome == "support"


async def test_a_story_that_was_only_in_memory_is_asked_for_again(club):
    tell(club, words=None)
    assert await club.ask(Kind.MIRROR) == notices.WORDS_LOST


def test_characters_are_suggested_by_the_start_of_any_word(engine):
    [eilis] = suggest_characters(engine.characters(), "brookl EIL", 25)
    assert (eilis.character, eilis.film) == ("Eilis Lacey", "Brooklyn")
    assert len(suggest_characters(engine.characters(), "", 25)) == 25
