import contextlib
import csv
import io
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.threads.files import parse_threads
from engine.threads.tables import IgnoredColumnWarning

NOON = datetime(2024, 2, 1, 12, tzinfo=UTC)


def read(content, name="stdin"):
    text = content if isinstance(content, str) else json.dumps(content, indent=1)
    return parse_threads(text, Path(name))


def lines(*records):
    return "\n".join(map(json.dumps, records))


def said(thread):
    return [(message.author, message.text) for message in thread.messages]


def listing(*children):
    return {"kind": "Listing", "data": {"children": list(children)}}


def test_the_thread_format_alone_or_as_json_lines():
    message = {"id": 1, "author": "a", "text": "Hi", "time": NOON.timestamp(), "reply_to": None}
    first, second = read(lines({"id": 7, "messages": [message], "new": 1}, {"messages": []}))
    assert (first.id, first.messages[0].id, first.messages[0].time) == ("7", "1", NOON)
    assert second.messages == ()


def test_reddits_listing():
    post = {"id": "p", "title": "Q &amp; A", "selftext": "Ask", "author": "op"}
    reply = {"id": "d", "body": "&gt; x", "author": "b", "parent_id": "t1_c", "replies": ""}
    comment = {"id": "c", "body": "Why?", "author": "a", "distinguished": "moderator"}
    comment["replies"] = listing({"kind": "t1", "data": reply})
    more = {"kind": "more", "data": {"id": "m", "count": 12}}
    (thread,) = read(
        [listing({"kind": "t3", "data": post}), listing({"kind": "t1", "data": comment}, more)]
    )
    assert (thread.title, thread.opening_id, thread.unread) == ("Q & A", "p", 12)
    assert said(thread) == [("op", "Ask"), ("a", "Why?"), ("b", "> x")]
    assert thread.messages[1].is_moderator
    assert thread.messages[2].reply_to == "c"
    assert thread.messages[2].url == "https://www.reddit.com/comments/p/_/d/"


def test_a_listing_5000_replies_deep():
    level = (
        '{"kind":"Listing","data":{"children":[{"kind":"t1","data":{"id":"%d","body":"x","replies":'
    )
    (thread,) = read("".join(level % n for n in range(5000)) + '""' + "}}]}}" * 5000)
    assert len(thread.messages) == 5000


def test_a_pushshift_dump_gives_a_thread_for_each_post_oldest_first():
    def comment(name, post, second):
        return {"id": name, "link_id": f"t3_{post}", "body": name, "created_utc": str(second)}

    threads = read(lines(comment("b", "p", 20), comment("x", "q", 5), comment("a", "p", 10)))
    assert [[m.id for m in thread.messages] for thread in threads] == [["a", "b"], ["x"]]


def test_discord_chat_exporters_json():
    author = {"id": "9", "name": "kit", "nickname": "Kit", "isBot": True}
    reply = {"id": "4", "type": "Reply", "content": "Yes", "author": author}
    reply |= {"reference": {"messageId": "3"}, "reactions": [{"count": 2}], "attachments": [{}]}
    joined = {"id": "5", "type": "GuildMemberJoin", "content": "Joined the server."}
    export = {"guild": {"id": "1"}, "channel": {"id": "2", "name": "help"}}
    (thread,) = read(export | {"messages": [reply, joined]})
    (message,) = thread.messages
    assert (thread.title, message.author, message.reply_to, message.score) == (
        "help",
        "Kit",
        "3",
        2,
    )
    assert (message.is_bot, message.has_attachment) == (True, True)
    assert message.url == "https://discord.com/channels/1/2/4"


def test_discord_chat_exporters_csv():
    (thread,) = read(
        "AuthorID,Author,Date,Content,Attachments,Reactions\r\n"
        '"9","kit","2024-02-01T13:00:00.0000000+01:00","Two\r\nlines","","👍 (2),🎉 (1)"\r\n'
    )
    (message,) = thread.messages
    assert (message.text, message.time, message.score) == ("Two\r\nlines", NOON, 3)


def test_a_spreadsheet_with_a_title_semicolons_and_an_ambiguous_date():
    table = "Survey\n\n Name ; Comment ;Date\nann;Good, mostly;01/02/2024\n;;\n"
    with pytest.warns(IgnoredColumnWarning, match="01/02/2024.*line 4"):
        (thread,) = read(table, "survey.csv")
    assert said(thread) == [("ann", "Good, mostly")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[12:03] <ann> hi all\nbob: hello\nagain", [("ann", "hi all"), ("bob", "hello\nagain")]),
        ("First one.\nSame.\n\n    Second.", [("", "First one.\nSame."), ("", "Second.")]),
        ("First comment.\nSecond comment.", [("", "First comment."), ("", "Second comment.")]),
        ("Log\nann: hi\nbob: yo", [("", "Log"), ("ann", "hi"), ("bob", "yo")]),
        (" \n", []),
    ],
)
def test_plain_text(text, expected):
    assert said(read(text)[0]) == expected


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ('{"messages": [', "a", "Line 1 is not valid JSON"),
        ('{"title": "x"}', "a", "Thread 1: messages"),
        ('{"messages": [{"id": 1}]}', "a", "message 1: text"),
        ('{"messages": [{"id": 1, "text": "a"}, {"id": 1, "text": "b"}]}', "a", "the id '1'"),
        pytest.param("[" * 1_000_000, "a", "nests deeper", id="nesting"),
        ("a,b\n1,2", "a.csv", "column named"),
        ("author,text\nann,one, two", "a.csv", "Line 2 has more cells"),
    ],
)
def test_bad_input_names_its_cause(content, name, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)


def test_a_table_of_one_column():
    (thread,) = read('Comment\nGood, mostly\n"Two\nlines"')
    assert said(thread) == [("", "Good, mostly"), ("", "Two\nlines")]


@given(st.lists(st.text('ab ,;"\n語').map(str.strip), max_size=5), st.sampled_from(",;\t"))
def test_any_text_survives_a_table(texts, delimiter):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("user", "text"), *(("u", t) for t in texts)])
    assert [message.text for message in read(table.getvalue())[0].messages] == list(
        filter(None, texts)
    )


KEYS = st.sampled_from(["messages", "kind", "data", "children", "id", "text", "link_id", "time"])
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["Listing", "t1", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(JSON)
def test_any_json_is_read_or_refused_clearly(value):
    with contextlib.suppress(InputError):
        assert read(json.dumps(value), "a.json")
