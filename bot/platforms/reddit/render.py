"""Lays answers out in Reddit's Markdown."""

from dataclasses import replace
from urllib.parse import quote, urlencode

from bot.layout import counted, fit, length, people, with_best_points
from bot.platforms.reddit.escaping import escape
from bot.platforms.reddit.things import SITE, bare
from bot.request import Kind, Refusal, Request
from bot.store.quotes import fingerprint
from bot.usecases import notices
from bot.usecases.answers import Answer, Digest, DigestTopic, Notice, Reflection, Report
from bot.usecases.receipt import INTERRUPTED
from bot.wording import mirror_opening
from engine.mirror.result import Match, Mirror
from engine.summary.result import Point, Topic

LIMIT = 10_000
ROOM = LIMIT - 1000
"""What is left beside the footer, and the notes that may be added later."""

REWORDED = {
    notices.HELP: (
        f"{notices.HELP.text} With no story, I read the post. You can also message me.\n\n"
        "- `subscribe r/name daily 08:00 Europe/Berlin` brings you a digest of its long threads. "
        "There are also `list`, `pause`, `resume` and `unsubscribe`.\n"
        "- `opt out` keeps your words out of my answers. There are also `opt in`, `my data` and "
        "`forget me`.\n"
        "- Reply `delete` to an answer that you asked for, and I'll remove it.\n"
        "- Moderators have `!summarize` and `config r/name`."
    ),
    notices.REFUSALS[Refusal.BAD_OPTIONS]: (
        "I couldn't follow those options. Try `!summarize since 2h length short focus the vote`. "
        "There are also `author`, `private` and `sticky`."
    ),
    notices.REFUSALS[Refusal.SWITCHED_OFF]: "The moderators have switched that off here.",
    notices.EXCLUDED: "The moderators have asked me not to read that.",
    INTERRUPTED: f"{INTERRUPTED.text} Send `list` or `my data` to see how things stand.",
}


def render(request: Request, answer: Answer, local_helplines: str = "") -> str:
    match answer:
        case Notice(text):
            text = REWORDED.get(answer, text)
            return text if length(text) <= ROOM else _cut(text)
        case Reflection(Mirror(matches=()) as mirror):
            return mirror_opening(mirror, local_helplines)
        case Reflection(mirror):
            return fit(lambda n: _mirror(mirror, n), len(mirror.matches), ROOM)
        case Report(summary):
            return fit(lambda n: _report(answer, n), len(summary.points), ROOM)
        case Digest(topics):
            return fit(lambda n: _digest(answer, request, n), len(topics), ROOM)
    raise TypeError(f"Reddit never asks for a {type(answer).__name__}")


def footer(request: Request, bot: str) -> str:
    """Its first link carries the request's mark."""
    is_subscribed = request.subscription_id and request.is_private
    commands = ["help", "opt out", *([f"unsubscribe {request.server_id}"] if is_subscribed else [])]
    links = [_link_to_send(command, bot) for command in commands]
    links[0] += f"#{mark_of(request)}"
    parts = [
        f"[{each.split(' r/')[0]}]({link})" for each, link in zip(commands, links, strict=True)
    ]
    is_deletable = request.kind is Kind.MIRROR and not request.is_private
    parts += ["reply `delete` to remove this"] * is_deletable
    return "\n\n---\n\n" + " · ".join(["I'm a bot", *parts])


def mark_of(request: Request) -> str:
    """Tells this answer from all others, when it must be found after a crash."""
    return fingerprint(request.key)


def subject_of(request: Request) -> str:
    if request.kind is Kind.DIGEST:
        return f"The long threads of {request.server_id}, up to {request.until:%d %B %Y}"
    return "Your summary" if request.kind is Kind.SUMMARY else "About your comment"


def link_to(post: str) -> str:
    return f"{SITE}/comments/{bare(post)}/"


def _link_to_send(command: str, bot: str) -> str:
    query = urlencode({"to": bot, "subject": command, "message": command}, quote_via=quote)
    return f"{SITE}/message/compose/?{query}"


def _cut(text: str) -> str:
    """Only a long list of blocked words gets here."""
    return fit(lambda n: ", ".join([*text.split(", ")[:n], "…"]), text.count(", "), ROOM)


def _mirror(mirror: Mirror, count: int) -> str:
    mirror = replace(mirror, matches=mirror.matches[:count])
    return "\n\n".join([mirror_opening(mirror), *map(_character, mirror.matches)])


def _character(match: Match) -> str:
    year = f" ({match.year})" if match.year else ""
    return f"**{escape(match.character)}** · *{escape(match.film)}*{year}: {escape(match.why)}"


def _report(report: Report, count: int) -> str:
    summary = report.summary
    topics = list(with_best_points(summary, count))
    blocks = [f"The main points of [this thread]({link_to(summary.id)}):"]
    if summary.opening and count:
        blocks.append(_quote(summary.opening))
    blocks += [_topic(number, topic) for number, topic in enumerate(topics, 1)]
    return "\n\n".join([*blocks, _coverage(report, topics)])


def _topic(number: int, topic: Topic) -> str:
    title = f"{number}. {escape(topic.label)}".strip()
    facts = f"**{title}** · {counted(topic.messages, 'comment')} · {people(topic.people)}"
    return f"{facts}\n\n" + "\n".join(map(_quote, topic.points))


def _quote(point: Point) -> str:
    role = " (moderator)" if point.is_moderator else ""
    reply = ", in reply" if point.is_reply else ""
    return f"- “{escape(point.text)}” [{escape(point.author)}]({point.url}){role}{reply}"


def _coverage(report: Report, topics: list[Topic]) -> str:
    summary = report.summary
    read = summary.messages_read - 1  # the post isn't a comment
    extent = (
        f"{read:,} of about {read + summary.messages_unread:,} comments, best branches first"
        if report.is_partial
        else f"all {counted(read, 'comment')}"
    )
    sentences = [f"Read {extent}."]
    if (covered := sum(topic.messages for topic in topics)) < read:
        sentences.append(f"This covers {covered:,}; the rest are smaller topics, chatter or bots.")
    return " ".join([*sentences, "Quotes are members' words, unchecked."])


def _digest(digest: Digest, request: Request, count: int) -> str:
    read = counted(digest.messages_read - digest.channels_read, "comment")
    extent = (
        f"Read {read} in {counted(digest.channels_read, 'thread')} of {request.server_id} since "
        f"{digest.since:%d %B, %H:%M} UTC{', and left some unread' * digest.is_partial}."
    )
    return "\n\n".join([*map(_headline, digest.topics[:count]), extent])


def _headline(entry: DigestTopic) -> str:
    title = escape(entry.channel or entry.topic.label) or "A thread"
    comments = f"[{counted(entry.topic.messages - 1, 'comment')}]({link_to(entry.source_id)})"
    return f"**{title}** · {comments}\n\n" + "\n".join(map(_quote, entry.topic.points))
