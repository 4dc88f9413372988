"""A short, seeded run of the fault benchmark, and its way of counting."""

import pytest

from benchmarks.faults.discord_stage import DiscordStage
from benchmarks.faults.driver import Plan, run_faults
from benchmarks.faults.stage import Occasion
from benchmarks.faults.tally import Outcome, outcome_of

SHORT = Plan(occasions=40, kills=2, per_second=10, seed=1, most_seconds=900)


@pytest.mark.parametrize("build_stage", [DiscordStage])
async def test_nothing_is_lost_or_doubled(
    build_stage, cache_dir, either_url, tmp_path, monkeypatch
):
    monkeypatch.setenv("THREADMIRROR_CACHE_DIR", str(cache_dir))
    monkeypatch.setenv("THREADMIRROR_DEVICE", "cpu")
    tally = await run_faults(build_stage, SHORT, tmp_path, either_url)

    assert (tally.total(Outcome.LOST), tally.total(Outcome.DOUBLED)) == (0, 0), tally
    assert tally.total(Outcome.ONCE) + tally.total(Outcome.NOTICE) >= SHORT.occasions
    # A form's story is never stored, so only its writer may be asked to send it again.
    assert {kind for kind, each in tally.outcomes if each is Outcome.NOTICE} <= {"Story by form"}
    assert tally.outcomes["Digest", Outcome.ONCE]
    assert sum(n for name, n in tally.mishaps.items() if name.startswith("kill")) == SHORT.kills
    assert any("after the write went through" in name for name in tally.mishaps)


@pytest.mark.parametrize(
    ("answers", "is_owed", "outcome"),
    [
        ([True], True, Outcome.ONCE),
        ([False], True, Outcome.NOTICE),
        ([], True, Outcome.LOST),
        ([], False, Outcome.TURNED_AWAY),
        ([True, False], True, Outcome.DOUBLED),
        ([True, True], False, Outcome.DOUBLED),
    ],
)
def test_each_outcome_is_told_apart(answers, is_owed, outcome):
    assert outcome_of(Occasion("any", lambda: answers, lambda: is_owed)) is outcome
