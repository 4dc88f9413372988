import json
import os
import subprocess
import sys
from dataclasses import asdict

import pytest

from tests.engine.summary.forge import WEEKEND

THREAD = json.dumps(asdict(WEEKEND), default=str)


@pytest.fixture
def summarize(cache_dir, tmp_path):
    def run(*arguments, stdin=""):
        return subprocess.run(
            [
                sys.executable,
                "-c",
                "from bot.cli.main import main; main()",
                "summarize",
                *arguments,
            ],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"THREADMIRROR_CACHE_DIR": str(cache_dir)},
            check=False,
        )

    return run


def test_json_has_one_line_for_each_thread(summarize):
    result = summarize("-", "--json", "--points", "3", stdin=f'{THREAD}\n{{"messages": []}}')
    full, empty = map(json.loads, result.stdout.splitlines())
    assert (full["id"], full["messages_read"], len(full["points"])) == ("forge", 26, 3)
    assert full["points"][0].keys() >= {"text", "message_id", "author", "url", "topic"}
    assert (empty["points"], empty["note"]) == ([], "This thread is empty.")


def test_a_file_is_printed_and_mapped(summarize, tmp_path):
    (tmp_path / "weekend.json").write_text(THREAD)
    result = summarize("weekend.json", "--map", "map.html")
    assert "2. Game jam · 7 messages · 6 people" in result.stdout
    assert "23:59 UTC" in (tmp_path / "map.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["missing.json"], "Cannot read missing.json"), (["-", "--map", "a.gif"], ".html or .png")],
)
def test_bad_input_exits_2_with_one_line(summarize, arguments, cause):
    result = summarize(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
