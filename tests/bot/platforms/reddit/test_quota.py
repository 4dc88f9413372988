from bot.platforms.reddit.quota import Quota


class Clock:
    now = 1000.0

    async def sleep(self, seconds):
        self.now += seconds


def quota_on(clock):
    return Quota(100, lambda: clock.now, clock.sleep)


async def test_no_minute_holds_a_hundred_requests():
    clock, moments = Clock(), []
    quota = quota_on(clock)
    for number in range(1000):
        await quota.take(is_bulk=number % 200 < 50)
        moments.append(clock.now)
    assert all(late - early >= 60 for early, late in zip(moments, moments[99:], strict=False))


async def test_a_long_read_leaves_room_for_mentions():
    clock = Clock()
    quota = quota_on(clock)
    for is_bulk in [True] * 70 + [False] * 25:
        await quota.take(is_bulk=is_bulk)
    assert clock.now == 1000
    await quota.take(is_bulk=True)
    assert clock.now == 1060
