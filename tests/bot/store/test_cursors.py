from datetime import UTC, datetime, timedelta

from bot.store.cursors import Cursors

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)


def test_a_cursor_only_moves_forward(either_database):
    cursors = Cursors(either_database, "discord")
    cursors.advance(["a", "b"], NOON)
    cursors.advance(["a"], NOON + HOUR)
    cursors.advance(["a", "b"], NOON - HOUR)
    assert [cursors.seen_until(server) for server in "abc"] == [NOON + HOUR, NOON, None]


def test_platforms_have_cursors_of_their_own(either_database):
    Cursors(either_database, "discord").advance(["a"], NOON)
    assert Cursors(either_database, "other").seen_until("a") is None
