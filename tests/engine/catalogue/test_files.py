import csv
import io
import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.catalogue.entry import Entry
from engine.catalogue.files import read_catalogue
from engine.errors import InputError

ADA = Entry("tide-2001-ada", "Ada", "Tide", 2001, "She waits, alone.", ("loneliness", "the sea"))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("catalogue") / "mine"

    def read(text):
        file.write_bytes(text.encode())
        return read_catalogue(file)

    return read


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(asdict(ADA)) + "\n\n",
        json.dumps([asdict(ADA)], indent=2),
        'character,film,year,text,themes\nAda,Tide,2001,"She waits, alone.",loneliness;the sea',
        (
            "\ufeffMy films\r\n\r\nName;Movie; YEAR ;Description;Themes\r\n;;;;\r\n"
            "Ada;Tide;2001.0;She waits, alone.;Loneliness, the sea\r\n"
        ),
        "text\tname\tfilm\tyear\tthemes\nShe waits, alone.\tAda\tTide\t2,001\tloneliness|the sea",
    ],
)
def test_each_way_of_saving_reads_alike(read, text):
    assert read(text) == [ADA]


def test_a_text_under_two_tropes_is_one_character_with_both(read):
    example = {"story_type": "Film", "text": "Loki envies Thor."}
    tropes = {"https://example.org/wiki/Driven_by_Envy": [example], "/wiki/Fallen_Hero": [example]}
    [entry] = read(json.dumps(tropes))
    assert (entry.text, entry.themes) == ("Loki envies Thor.", ("Driven by Envy", "Fallen Hero"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no characters"),
        ("who,what\nAda,waits", "needs a `text`"),
        ('{"text": "a"}\n{"text": ', "Line 2 is not valid JSON"),
        ('{"text": "a"}\n\n{"character": "Ada"}', 'Line 3 has no "text"'),
        ('{"id": 1, "text": "a"}\n{"id": 1, "text": "b"}', "Line 2 repeats the id '1'"),
        ('{"text": "a", "year": "long ago"}', "the year 'long ago'"),
        ('{"text": "a", "content": ["gore"]}', "the content 'gore'"),
        ("character,text\nAda,She waits, alone.", "Line 2 has more cells"),
        ("[" * 100_000, "nests too deeply"),
        ("[1]", "Item 1 is not a JSON object"),
    ],
    ids=range(10),
)
def test_a_bad_file_names_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


prose = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")).map(str.strip)


@given(st.lists(prose.filter(bool), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_text_survives_a_csv(read, texts, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert [entry.text for entry in read(table.getvalue())] == texts


@given(
    st.dictionaries(
        st.sampled_from(["id", "text", "year", "themes", "content", "film", "name"]),
        st.recursive(st.none() | st.floats() | st.text(), st.lists, max_leaves=3),
    )
)
def test_any_record_is_read_or_refused_in_words(read, record):
    try:
        [entry] = read(json.dumps(record))
    except InputError as error:
        problem = str(error)
    else:
        problem = ""
        assert entry.text
    assert "\n" not in problem
