from datetime import UTC, datetime, timedelta

from bot.platforms.demo.community import load_community
from bot.platforms.demo.platform import DemoPlatform
from bot.request import Kind, Request
from bot.usecases.digest import MAX_TOPICS, digest
from bot.usecases.inference import Inference

NOW = datetime(2027, 1, 4, 9, tzinfo=UTC)


async def digest_of(engine, *sources, at=NOW):
    request = Request("demo", Kind.DIGEST, "1", "server", "inbox", "wren", at, sources)
    return await digest(request, DemoPlatform(load_community(NOW)), Inference(engine))


async def test_the_busiest_topics_come_first_with_one_quote_each(engine):
    answer = await digest_of(engine, "training", "general", "trips")
    sizes = [entry.topic.messages for entry in answer.topics]
    assert 3 <= len(sizes) <= MAX_TOPICS
    assert sizes == sorted(sizes, reverse=True)
    assert {len(entry.topic.points) for entry in answer.topics} == {1}
    assert not any(entry.topic.points[0].text.endswith("?") for entry in answer.topics)
    assert {"#general", "#trips"} <= {entry.channel for entry in answer.topics}


async def test_a_channel_that_can_no_longer_be_read_is_left_out(engine):
    answer = await digest_of(engine, "gone", "trips")
    assert (answer.channels_read, answer.messages_read) == (1, 12)


async def test_a_quiet_day_has_no_digest(engine):
    assert await digest_of(engine, "general", at=NOW + timedelta(days=2)) is None
