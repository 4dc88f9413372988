"""Settings, from `THREADMIRROR_*` variables or a `.env` file."""

from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="THREADMIRROR_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("threadmirror"))
    device: Literal["auto", "cpu", "cuda"] = "auto"
