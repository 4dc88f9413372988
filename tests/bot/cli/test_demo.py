import os
import re
import subprocess
import sys
from datetime import UTC, datetime

from bot.platforms.demo.community import load_community


def test_the_demo_gives_all_three_answers_and_leaves_nothing_behind(cache_dir, tmp_path):
    env = os.environ | {
        "THREADMIRROR_CACHE_DIR": str(cache_dir),
        "THREADMIRROR_DATABASE_URL": f"sqlite:///{tmp_path}/real.db",
        "PYTHONUTF8": "1",
    }
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "demo"]
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr
    text = " ".join(done.stdout.decode().split())
    mirror, summary, digest = re.split("A moderator catches up|A digest of the day", text)

    assert re.search(r"That sounds like .+ · .+ \(\d{4}\)", mirror)
    channels = load_community(datetime.now(UTC)).channels.values()
    said = "\n".join(message.text for channel in channels for message in channel.messages)
    for answer in (summary, digest):
        quotes = re.findall("“(.+?)”", answer)
        assert len(quotes) >= 3
        assert all(quote in said for quote in quotes)
    assert list(tmp_path.iterdir()) == []
