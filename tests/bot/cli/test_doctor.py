import asyncio
import os

import pytest
from discord import Permissions
from discord.gateway import DiscordWebSocket
from discord.http import Route
from typer.testing import CliRunner

from bot.cli.main import build_app


@pytest.fixture
def doctor(discord, engine, cache_dir, sqlite_url, tmp_path, monkeypatch):
    """Shares the loaded models, unless a test says how they are to load."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", None)
    for name in [name for name in os.environ if name.startswith("THREADMIRROR_")]:
        monkeypatch.delenv(name)

    async def doctor(**overrides):
        if overrides.keys().isdisjoint({"DEVICE", "CACHE_DIR", "CATALOGUE"}):
            monkeypatch.setattr("bot.cli.doctor.open_engine", lambda _: engine)
        settings = {
            "DEVICE": "cpu",
            "CACHE_DIR": cache_dir,
            "DATABASE_URL": sqlite_url,
            "DISCORD_TOKEN": discord.token,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway_url,
        } | overrides
        lines = (f"THREADMIRROR_{name}={value}\n" for name, value in settings.items())
        (tmp_path / ".env").write_text("".join(lines))
        return await asyncio.to_thread(
            CliRunner().invoke, build_app(), ["doctor"], catch_exceptions=False
        )

    return doctor


def complaints(result):
    """Each line that isn't `ok`, joined to its remedy."""
    lines = result.stdout.replace("\n ", " ").splitlines()
    return [" ".join(line.split()) for line in lines if not line.startswith("ok")]


async def test_a_sound_set_up_passes(discord, doctor):
    result = await doctor(DEVICE="cpu")
    assert (result.exit_code, complaints(result)) == (0, [])
    assert "The models loaded on CPUExecutionProvider." in result.stdout
    assert f"https://discord.com/oauth2/authorize?client_id={discord.bot.id}" in result.stdout
    assert discord.token not in result.output


@pytest.mark.parametrize(
    ("settings", "subject", "remedy"),
    [
        ({"DEVICE": "tpu"}, "Settings", "THREADMIRROR_DEVICE"),
        ({"DATABASE_URL": "mysql://me:secret@127.0.0.1/db"}, "Database", "sqlite:///FILE"),
        ({"DATABASE_URL": "sqlite:///.env/bot.db"}, "Database", "must be writable"),
        ({"DISCORD_TOKEN": ""}, "Platforms", "Set THREADMIRROR_DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "secret"}, "Discord token", "Reset Token"),
        ({"CATALOGUE": "missing.jsonl"}, "Models", "missing.jsonl"),
        ({"CACHE_DIR": ".env/cache"}, "Models", "THREADMIRROR_CACHE_DIR"),
    ],
)
async def test_each_fault_is_reported_alone_with_its_remedy(doctor, settings, subject, remedy):
    result = await doctor(**settings)
    [complaint] = complaints(result)
    assert result.exit_code == 1
    assert complaint.startswith(f"failed {subject}: ")
    assert remedy in complaint
    assert "secret" not in result.output


async def test_a_misspelt_setting_is_a_warning(doctor):
    result = await doctor(DATABSE_URL="secret")
    assert result.exit_code == 0
    assert complaints(result) == [
        (
            "warning Settings: THREADMIRROR_DATABSE_URL is not a setting. "
            "Did you mean THREADMIRROR_DATABASE_URL?"
        )
    ]


async def test_a_driver_that_the_models_cannot_use_is_a_warning(doctor, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: name == "nvidia-smi")
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: ["CPUExecutionProvider"])
    [complaint] = complaints(await doctor(DEVICE="auto"))
    assert complaint.startswith("warning Device: The models loaded on CPUExecutionProvider.")
    assert "onnxruntime-gpu" in complaint


async def test_a_channels_name_cannot_command_the_terminal(discord, doctor):
    discord.channel("\x1b]0;title\x07\nok", denied={discord.bot: Permissions(send_messages=True)})
    [complaint] = complaints(await doctor())
    assert "in #]0;title ok." in complaint
