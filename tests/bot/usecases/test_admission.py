import itertools
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from bot.request import Kind, Refusal
from bot.usecases.admission import MEMBER, Rights, judged
from bot.usecases.config import Config
from engine.errors import InputError

MODERATOR = Rights(moderate=True, read_history=True)


@pytest.fixture
def admit(stored_club):
    ids = map(str, itertools.count())

    def admit(kind=Kind.MIRROR, rights=MEMBER, **fields):
        request = judged(
            stored_club.request(kind, id=next(ids), **fields), rights, stored_club.store
        )
        stored_club.store.ledger.add(request)
        return request

    return admit


def test_a_cooldown_gives_one_notice_and_ends_by_itself(stored_club, admit):
    stored_club.rule(stories_per_hour=2)
    outcomes = [(each.refusal, each.was_told) for each in (admit() for _ in range(4))]
    cooling = Refusal.COOLING_DOWN
    assert outcomes == [(None, False), (None, False), (cooling, False), (cooling, True)]
    assert not admit(reply_token="a command waits for its answer").was_told
    assert admit(asker_id="another").refusal is None
    assert admit(server_id="another").refusal is None
    stored_club.now += timedelta(hours=1)
    assert [admit().refusal, admit().refusal, admit(rights=MODERATOR).refusal] == [None] * 3


def test_a_chosen_role_moderates(stored_club, admit):
    helper = Rights(read_history=True, roles=frozenset({"helpers"}))
    assert admit(Kind.OVERVIEW, helper).refusal is Refusal.NOT_A_MODERATOR
    with pytest.raises(InputError, match="Only moderators"):
        Config(stored_club.store, "club", helper)
    Config(stored_club.store, "club", MODERATOR).include("moderator_roles", ["helpers"], is_in=True)
    assert admit(Kind.SUMMARY, helper).refusal is None


def test_a_channels_switch_covers_its_threads_and_a_pause_covers_all(stored_club, admit):
    stored_club.rule(mirror_off=frozenset({"general"}))
    assert admit(channel_id="thread", within=("general",)).refusal is Refusal.SWITCHED_OFF
    assert admit(channel_id="trips").refusal is admit(Kind.SUMMARY, MODERATOR).refusal is None
    stored_club.rule(is_paused=True)
    assert admit(Kind.SUMMARY, MODERATOR).refusal is Refusal.PAUSED


def test_changes_made_at_once_are_all_kept_and_a_bad_one_is_not(stored_club):
    config = Config(stored_club.store, "club", MODERATOR)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: config.include("blocked_words", [word], is_in=True), "abcdefgh"))
    with pytest.raises(InputError, match="1 to 60 characters"):
        config.include("blocked_words", ["x" * 61], is_in=True)
    assert stored_club.store.servers.rules("club").blocked_words == set("abcdefgh")
