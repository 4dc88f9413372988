"""One message as files spell it: ours, Reddit's, DiscordChatExporter's or a spreadsheet's."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    ValidationError,
    model_validator,
)

from engine.errors import InputError
from engine.threads.thread import Message


def known_as(*names: str) -> Any:
    """Read a field from the first of these keys that is present; a dot goes one level down."""
    return Field(validation_alias=AliasChoices(*(AliasPath(*name.split(".")) for name in names)))


class Record(BaseModel):
    """Unknown keys are ignored, and a null is the same as no key."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            raise ValueError("Input should be a JSON object")
        if fields.get("text", "") is None:
            fields = fields | {"text": ""}  # how exports mark a deleted message
        return {key: _whole(value) for key, value in fields.items() if value is not None}


def _whole(value: object) -> object:
    """Exports that cut an emoji in two leave half of it, which no encoding can write."""
    if isinstance(value, str) and not value.isascii():
        return value.encode(errors="replace").decode()
    return value


class Reaction(Record):
    count: int = 1


class MessageRecord(Record):
    text: Annotated[str, known_as("text", "content", "body", "message", "comment")]
    id: Annotated[str | None, known_as("id", "message_id", "comment_id")] = None
    author: Annotated[
        str, known_as("author.nickname", "author.name", "author", "username", "user", "name")
    ] = ""
    author_id: Annotated[str | None, known_as("author.id", "author_id", "authorid")] = None
    reply_to: Annotated[str | None, known_as("reply_to", "reference.messageId", "parent_id")] = None
    score: Annotated[FiniteFloat, known_as("score", "likes", "upvotes")] = 0
    time: Annotated[datetime | None, known_as("time", "timestamp", "date", "created_at")] = None
    url: str = ""
    is_bot: Annotated[bool, known_as("is_bot", "bot", "author.isBot")] = False
    is_moderator: Annotated[bool, known_as("is_moderator", "moderator")] = False
    reactions: list[Reaction] = []
    attachments: list[object] | str = ""

    def message(self, position: int) -> Message:
        return Message(
            id=str(position) if self.id is None else self.id,
            author=self.author,
            text=self.text,
            reply_to=self.reply_to,
            score=self.score or sum(reaction.count for reaction in self.reactions),
            time=self.time and self.time.replace(tzinfo=self.time.tzinfo or UTC),
            url=self.url if self.url.startswith(("https://", "http://")) else None,
            author_id=self.author_id,
            is_bot=self.is_bot,
            is_moderator=self.is_moderator,
            has_attachment=bool(self.attachments),
        )


AnyRecord = TypeVar("AnyRecord", bound=Record)


def validated(kind: type[AnyRecord], fields: object, place: str) -> AnyRecord:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"]))
        cause = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{place}: {f'{key}: ' if key else ''}{cause}.") from None


def in_order(messages: Iterable[Message]) -> tuple[Message, ...]:
    """Oldest first, with each id once: exports that overlap repeat messages."""
    by_id: dict[str, Message] = {}
    for message in messages:
        if by_id.setdefault(message.id, message).text != message.text:
            raise InputError(f"Two different messages have the id {message.id[:40]!r}.")
    if all(message.time for message in by_id.values()):
        return tuple(sorted(by_id.values(), key=lambda message: message.time or 0))
    return tuple(by_id.values())
