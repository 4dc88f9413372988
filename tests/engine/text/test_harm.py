import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.text.harm import is_harmful


@pytest.mark.parametrize(
    "text",
    [
        "what a retard",
        "what a r3t4rd",
        "what a r e t a r d",
        "what a re.tard",
        "what a reeeetaaard",
        "what a ｒｅｔａｒｄ",
        "what a ʀᴇᴛᴀʀᴅ",
        "what a 🅡🅔🅣🅐🅡🅓",
        "what a rеtаrd",
        "what a re\u200btar\u0336d",
        "just kill yourself",
        "you are such a worthless loser",
        "I know where you live",
        "i don't want to be alive anymore",
        "quiero morir",
        "mail jo＠example．com",
        "jo at example dot com",
        "ring +44 20 7946 0958",
        "ring (555) 010-4477",
        "she is at 42 Wallaby Street",
        "use " + "sk-" + "a1b2" * 6,
        "password: hunter22",
        "free nitro at https://example.com/claim",
        "log in at https://dlscord.example/login",
        "DM me for the airdrop",
    ],
)
def test_harm_is_found_in_any_disguise(text):
    assert is_harmful(text)


@pytest.mark.parametrize(
    "text",
    [
        "Scunthorpe has a raccoon, a spicy dish and fire retardant.",
        "woops, it's pic time",
        "kill the process, then restart it",
        "Version 4.2.1 came out on 2024-11-02 at 18:30 and costs 1,299.",
        "The router is at 192.168.1.1 on port 8080.",
        "See https://discord.com/channels/1253563208833433701/1300025221834739744",
        "you won't need a key for https://example.com",
        "Die Batterie ist gut. Батарея хорошая. 电池很好。",
    ],
)
def test_everyday_text_passes(text):
    assert not is_harmful(text)


@pytest.mark.parametrize(
    ("blocked", "text", "found"),
    [
        ("cat", "two CATS", True),
        ("cat", "a category", False),
        ("cat*", "a category", True),
        ("*cat", "a bobcat", True),
        ("c++", "I like C++", True),
        ("pixel pro", "try Pixel-Pro", True),
        ("кот", "мой КОТ", True),
        ("电池", "这个电池很好", True),
        ("*", "anything", False),
    ],
)
def test_blocked_words(blocked, text, found):
    assert is_harmful(text, (blocked,)) == found


@given(st.lists(st.sampled_from(["", "\u200b", "\u00ad", "\u0301", "\ufe0f"]), min_size=6))
def test_invisible_characters_hide_nothing(fillers):
    disguised = "".join(letter + filler for letter, filler in zip("banana", fillers, strict=False))
    assert is_harmful(f"a {disguised} split", ("banana",))
