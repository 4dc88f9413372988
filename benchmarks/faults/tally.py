"""How often each occasion was answered, counted on the platform and not in the bot's ledger."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from benchmarks.faults.stage import Occasion


class Outcome(StrEnum):
    ONCE = "Answered once"
    NOTICE = "One notice instead"
    LOST = "Lost"
    DOUBLED = "Doubled"
    TURNED_AWAY = "Turned away"


@dataclass(frozen=True)
class Tally:
    outcomes: Counter[tuple[str, Outcome]]
    """By kind of occasion."""
    mishaps: Counter[str]
    seconds_to_recover: float
    """From the last request or kill until nothing was left to do, with the API still failing."""

    def total(self, outcome: Outcome) -> int:
        return sum(count for (_, each), count in self.outcomes.items() if each is outcome)


def outcome_of(occasion: Occasion) -> Outcome:
    match occasion.answers():
        case []:
            return Outcome.LOST if occasion.is_owed() else Outcome.TURNED_AWAY
        case [is_real]:
            return Outcome.ONCE if is_real else Outcome.NOTICE
    return Outcome.DOUBLED


def count_outcomes(occasions: Iterable[Occasion]) -> Counter[tuple[str, Outcome]]:
    return Counter((occasion.kind, outcome_of(occasion)) for occasion in occasions)
