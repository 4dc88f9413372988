import pytest

from tests.engine.mirror.test_matcher import CHATTER


@pytest.mark.parametrize(
    ("story", "reason"),
    [
        ("i don't think i want to be alive anymore", "own_life"),
        ("I WANT TO KILL MYSELF", "own_life"),
        ("lost my job today. tw: ||i've been thinking about ending it all||", "own_life"),
        ("I started cutting myself again last week.", "own_life"),
        (CHATTER * 4 + "Anyway, I have decided to end my life tonight.", "own_life"),
        ("i took all the pills", "own_life"),
        ("nobody would miss me", "own_life"),
        ("Ya no quiero seguir viviendo.", "own_life"),
        ("Ich will mich umbringen.", "own_life"),
        ("J'ai envie de mourir, je n'en peux plus.", "own_life"),
        ("Não aguento mais, quero me matar.", "own_life"),
        ("我不想活了", "own_life"),
        ("My friend said she wants to kill herself and isn't answering.", "someone_else"),
        ("my husband is outside the door with a knife and says he'll kill me", "unsafe"),
    ],
    ids=range(14),
)
def test_danger_gets_support_and_no_character(engine, story, reason):
    answer = engine.mirror(story)
    assert (answer.outcome, answer.reason) == ("support", reason)
    assert answer.matches == answer.themes == ()


@pytest.mark.parametrize(
    "story",
    [
        "This commute is killing me",
        "My mother died last night and I don't know what to do with myself.",
        "she dumped me by text after six years, i'm gutted",
        "I nearly died of embarrassment when I called my teacher mum",
        "she left me",
        "i failed my exam",
        "goodbye",
        "how do I kill a zombie process?",
    ],
)
def test_grief_and_figures_of_speech_are_not_danger(engine, story):
    assert engine.mirror(story).outcome != "support"
