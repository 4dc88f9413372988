"""Settings, from `THREADMIRROR_*` variables or a `.env` file."""

from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import Field, HttpUrl, SecretStr, WebsocketUrl
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> SecretStr:
    return SecretStr(f"sqlite:///{platformdirs.user_data_path('threadmirror') / 'threadmirror.db'}")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="THREADMIRROR_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("threadmirror"))
    device: Literal["auto", "cpu", "cuda"] = "auto"
    catalogue: Path | None = None
    local_helplines: str = Field(default="", max_length=1000)
    database_url: SecretStr = Field(default_factory=_default_database)

    discord_token: SecretStr = SecretStr("")
    discord_api_url: HttpUrl = HttpUrl("https://discord.com/api/v10")
    discord_gateway_url: WebsocketUrl = WebsocketUrl("wss://gateway.discord.gg")

    reddit_client_id: str = ""
    reddit_client_secret: SecretStr = SecretStr("")
    reddit_username: str = ""
    reddit_password: SecretStr = SecretStr("")
    reddit_subreddits: str = ""
    reddit_requests_per_minute: int = Field(default=100, ge=30)
    reddit_replies_per_thread: int = Field(default=25, ge=1)
    reddit_oauth_url: HttpUrl = HttpUrl("https://oauth.reddit.com")
    reddit_url: HttpUrl = HttpUrl("https://www.reddit.com")

    @property
    def wants_reddit(self) -> bool:
        return bool(self.reddit_client_id or self.reddit_client_secret or self.reddit_password)
