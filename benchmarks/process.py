"""`threadmirror run` as a process of its own, with the real models."""

import asyncio
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

from bot.cli.setup import load_settings

T = TypeVar("T")

PATIENCE_SECONDS = 600
"""Only there to end a broken run. A first start prepares the models."""
_COMMAND = (sys.executable, "-c", "from bot.cli.main import main; main()", "run")
_CHECKOUT = Path(__file__).parent.parent


class BotProcess:
    """Of the caller's settings it takes only the models', so it can't reach a real platform."""

    def __init__(self, folder: Path, settings: Mapping[str, str]) -> None:
        own = load_settings()
        self.settings = {
            "CACHE_DIR": str(own.cache_dir.resolve()),
            "DEVICE": own.device,
            "DATABASE_URL": f"sqlite:///{folder / 'threadmirror.db'}",
            **settings,
        }
        self.log = folder / "log"
        self._process: asyncio.subprocess.Process | None = None

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    async def start(self) -> None:
        env = {k: v for k, v in os.environ.items() if not k.upper().startswith("THREADMIRROR_")}
        env |= {f"THREADMIRROR_{name}": value for name, value in self.settings.items()}
        env["PYTHONPATH"] = str(_CHECKOUT)
        with self.log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *_COMMAND, env=env, cwd=self.log.parent, stdout=log, stderr=log
            )

    async def kill(self) -> None:
        """SIGKILL, which gives it no chance to tidy up."""
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def until(self, condition: Callable[[], T], every: float = 0.02) -> T:
        """Return the condition's first true value. Fail if the bot exits by itself."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (value := condition()):
                if self._process and self._process.returncode is not None:
                    raise RuntimeError(f"The bot exited:\n{self.log.read_text()[-2000:]}")
                await asyncio.sleep(every)
        return value
