"""All of one platform's data."""

import sqlalchemy as sa

from bot.store.cursors import Cursors
from bot.store.feedback import Feedback
from bot.store.ledger import Ledger
from bot.store.opt_outs import OptOuts
from bot.store.part import Clock, utc_now
from bot.store.quotes import Quotes
from bot.store.servers import Servers
from bot.store.subscriptions import Subscriptions
from bot.store.usage import Usage


class Store:
    """Every call blocks, so on the event loop it goes through `asyncio.to_thread`."""

    def __init__(self, database: sa.Engine, platform: str, clock: Clock = utc_now) -> None:
        self.platform = platform
        self.now = clock
        self.cursors = Cursors(database, platform, clock)
        self.feedback = Feedback(database, platform, clock)
        self.ledger = Ledger(database, platform, clock)
        self.opt_outs = OptOuts(database, platform, clock)
        self.quotes = Quotes(database, platform, clock)
        self.servers = Servers(database, platform, clock)
        self.subscriptions = Subscriptions(database, platform, clock)
        self.usage = Usage(database, platform, clock)

    def purge(self) -> None:
        self.ledger.purge()
        self.feedback.purge()
