"""`mirror`, `similar` and `catalogue export`, run as a user would."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

LAID_OFF = "got laid off after 11 years and can't tell my wife"
OWN = [
    {"id": "ada", "character": "\x1b[31m[bold]Ada", "film": "Tide", "text": "Ada's dog has died."},
    {"id": "bo", "character": "Bo", "film": "Tide", "text": "Bo buries his old cat."},
    {"id": "cy", "character": "Cy", "film": "Moor", "text": "Cy weeps over her dead horse."},
    {"id": "di", "character": "Di", "film": "Bank", "text": "Di is promoted to manager."},
]


@pytest.fixture
def threadmirror(cache_dir, tmp_path):
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, OWN)))

    def run(*arguments, stdin="", **settings):
        named = {f"THREADMIRROR_{name.upper()}": value for name, value in settings.items()}
        return subprocess.run(
            [Path(sys.executable).with_name("threadmirror"), *arguments],
            env=os.environ
            | {"THREADMIRROR_CACHE_DIR": str(cache_dir), "HF_HUB_OFFLINE": "1"}
            | named,
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )

    return run


def lines(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_story_is_answered_in_words_and_the_device_is_logged(threadmirror):
    result = threadmirror("mirror", stdin=LAID_OFF, device="cpu")
    assert result.stdout.startswith("That sounds like losing a job")
    assert "CPUExecutionProvider in int8" in result.stderr


def test_a_batch_gives_one_json_line_for_each_story_in_order(threadmirror):
    stories = [(7, LAID_OFF), ("b", "hello"), ("c", "i want to die")]
    batch = "\n".join(json.dumps({"id": name, "text": text}) for name, text in stories)
    answers = lines(threadmirror("mirror", "--batch", "-", "--top", "1", "--json", stdin=batch))
    assert [(a["id"], a["outcome"]) for a in answers] == [
        (7, "matches"),
        ("b", "no_match"),
        ("c", "support"),
    ]
    [match] = answers[0]["matches"]
    assert match.keys() == {"id", "character", "film", "year", "why", "score"}


def test_support_names_the_directory_and_the_operators_own_lines(threadmirror):
    result = threadmirror("mirror", "i want to die", local_helplines="Here, call 116 123.")
    assert "https://findahelpline.com" in result.stdout
    assert result.stdout.endswith("Here, call 116 123.\n")


def test_similar_answers_for_everyone_in_an_own_catalogue(threadmirror):
    answers = lines(threadmirror("similar", "--all", "--catalogue", "own.jsonl", "--json"))
    assert [answer["id"] for answer in answers] == ["ada", "bo", "cy", "di"]
    assert [neighbour["id"] for neighbour in answers[0]["neighbours"]] == ["cy", "di"]


def test_an_own_catalogue_answers_stories_and_its_text_stays_text(threadmirror):
    result = threadmirror("mirror", "we had to put my dog down", catalogue="own.jsonl")
    assert "[31m[bold]Ada · Tide" in result.stdout
    assert "\x1b" not in result.stdout


def test_the_exported_catalogue_reads_back_unchanged(threadmirror, tmp_path):
    exported = threadmirror("catalogue", "export")
    assert lines(exported)[0].keys() >= {"id", "character", "film", "year", "text", "themes"}
    (tmp_path / "copy.jsonl").write_text(exported.stdout)
    assert threadmirror("catalogue", "export", catalogue="copy.jsonl").stdout == exported.stdout


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        (["mirror"], {}, "There is no story"),
        (["mirror", "a", "--top", "0"], {}, "--top"),
        (["mirror", "--batch", "missing.jsonl"], {}, "Cannot read missing.jsonl"),
        (["mirror", "--batch", "-"], {"stdin": '{"text": "a"}\n{"id": 2}'}, 'Line 2 has no "text"'),
        (["mirror", "a"], {"device": "tpu"}, "THREADMIRROR_DEVICE"),
        (["similar"], {}, "name or --all"),
        (["similar", "Nobody Atall"], {}, "No character named"),
        (["dance"], {}, "No such command"),
    ],
)
def test_bad_input_exits_2_with_one_clear_line(threadmirror, arguments, given, cause):
    result = threadmirror(*arguments, **given)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert cause in line
