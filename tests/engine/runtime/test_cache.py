import subprocess
import sys

import pytest

from engine.errors import SetupError
from engine.runtime.cache import cached_folder

BUILDER = """
import pathlib, sys
from engine.runtime.cache import cached_folder

def build(draft):
    (draft / "first").write_text("half")
    print("building", flush=True)
    sys.stdin.readline()
    (draft / "second").write_text("whole")

print("started", flush=True)
cached_folder(pathlib.Path(sys.argv[1]), build)
"""


def start_builder(folder):
    command = [sys.executable, "-c", BUILDER, folder]
    builder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert builder.stdout.readline() == "started\n"
    return builder


def test_a_killed_build_leaves_nothing_that_the_next_would_use(tmp_path):
    folder = tmp_path / "model"
    with start_builder(folder) as builder:
        assert builder.stdout.readline() == "building\n"
        builder.kill()
    assert not folder.exists()

    cached_folder(folder, lambda draft: (draft / "fresh").touch())
    assert [file.name for file in folder.iterdir()] == ["fresh"]


def test_of_two_processes_one_builds_and_the_other_waits_for_it(tmp_path):
    folder = tmp_path / "model"
    with start_builder(folder) as first:
        assert first.stdout.readline() == "building\n"
        with start_builder(folder) as second:
            first.communicate("\n")
            assert second.communicate("\n")[0] == ""
    assert (first.returncode, second.returncode) == (0, 0)
    assert (folder / "second").read_text() == "whole"


def test_a_cache_that_cannot_be_written_names_the_setting(tmp_path):
    (tmp_path / "a-file").touch()
    with pytest.raises(SetupError, match="THREADMIRROR_CACHE_DIR"):
        cached_folder(tmp_path / "a-file" / "model", lambda draft: None)
