"""A server's moderators change its rules, and see how the bot is used."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from bot.request import Kind, Refusal
from bot.rules import Rules, Scope
from bot.store.store import Store
from bot.usecases import notices
from bot.usecases.admission import Rights
from bot.usecases.subscriptions import Namer, describe
from engine.errors import InputError

Listed = Literal["moderator_roles", "excluded", "mirror_off", "blocked_words"]

SCOPES = {
    Scope.OWN: "only one's own messages",
    Scope.OPENING: "one's own messages, or a thread's opening post",
    Scope.ANY: "any message",
}
_COUNTED = {
    "mirrors": (Kind.MIRROR,),
    "summaries": (Kind.SUMMARY, Kind.OVERVIEW),
    "catch-ups": (Kind.CATCH_UP,),
    "digests": (Kind.DIGEST,),
}


@dataclass(frozen=True)
class Names:
    """How a platform writes these, escaped."""

    channel: Namer
    role: Namer
    word: Namer


class Config:
    """One moderator's hold on one server's rules. For anyone else, making it fails."""

    def __init__(self, store: Store, server_id: str, rights: Rights) -> None:
        if not rights.moderates_under(store.servers.rules(server_id)):
            raise InputError(notices.REFUSALS[Refusal.NOT_A_MODERATOR].text)
        self._store = store
        self._server_id = server_id

    def set(self, **values: Any) -> Rules:
        """Give fields of `Rules` new values. One that is None stays as it was."""
        given = {name: value for name, value in values.items() if value is not None}
        return self._change(lambda rules: replace(rules, **given))

    def include(self, name: Listed, items: Collection[str], *, is_in: bool) -> Rules:
        """Add to one of the lists, or take out of it."""

        def change(rules: Rules) -> Rules:
            listed = getattr(rules, name)
            return replace(
                rules, **{name: listed.union(items) if is_in else listed.difference(items)}
            )

        return self._change(change)

    def show(self, names: Names) -> list[str]:
        """Lines of Markdown."""
        store, server_id = self._store, self._server_id
        answers, votes = store.usage.answers_in(server_id), store.feedback.votes_in(server_id)
        used = (f"{what} {sum(answers[k] for k in kinds):,}" for what, kinds in _COUNTED.items())
        digests = store.subscriptions.in_server(server_id)
        return [
            f"**Last 7 days:** {', '.join(used)}",
            f"**Ratings, last 90 days:** {votes[True]:,} helpful, {votes[False]:,} not quite",
            f"**Members with a digest:** {sum(each.is_private for each in digests):,}",
            *(f"**Digest:** {describe(d, names.channel)}" for d in digests if not d.is_private),
            *describe_rules(store.servers.rules(server_id), names).values(),
        ]

    def _change(self, change: Callable[[Rules], Rules]) -> Rules:
        return self._store.servers.change(self._server_id, change)


def describe_rules(rules: Rules, names: Names) -> dict[str, str]:
    """A line of Markdown for each field."""
    return {
        "is_paused": f"**Paused:** {'yes' if rules.is_paused else 'no'}",
        "scope": f"**A bare mention mirrors:** {SCOPES[rules.scope]}",
        "stories_per_hour": f"**Mirrors per hour:** {rules.stories_per_hour or 'any'}",
        "readings_per_hour": f"**Catch-ups per hour:** {rules.readings_per_hour or 'any'}",
        "fewest_messages": f"**Shortest thread in a digest:** {rules.fewest_messages} messages",
        "moderator_roles": f"**Moderator roles:** {_listed(rules.moderator_roles, names.role)}",
        "excluded": f"**Excluded channels:** {_listed(rules.excluded, names.channel)}",
        "mirror_off": f"**Mirror off in:** {_listed(rules.mirror_off, names.channel)}",
        "blocked_words": f"**Blocked words:** {_listed(rules.blocked_words, names.word)}",
    }


def words_in(typed: str) -> set[str]:
    """Split a list at its commas, so that a phrase may be blocked too."""
    return {" ".join(word.casefold().split()) for word in typed.split(",")} - {""}


def _listed(items: Iterable[str], name: Namer) -> str:
    return ", ".join(map(name, sorted(items))) or "none"
