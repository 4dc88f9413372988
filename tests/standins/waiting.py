import asyncio

PATIENCE_SECONDS = 120


async def until(condition):
    """Return the condition's first true value. The limit is only there to end a broken test."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return value
