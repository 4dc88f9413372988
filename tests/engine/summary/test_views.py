import io
import shutil

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from engine.summary.drawing import as_html, as_png
from engine.summary.options import Reduction, SummaryOptions
from tests.engine.summary.forge import CRASH, JAM, PROMO, loose, thread_of

MARKUP = "Our jam page shows <img src=x onerror=alert(1)> in its title."


@pytest.fixture(scope="module")
def sentences(summarizer):
    extra = [("<b>eve</b>", MARKUP, 0), ("eve", "Write to eve@example.com about the jam.", 0)]
    thread, options = thread_of(PROMO, JAM + extra, CRASH), SummaryOptions(points=3)
    summary = summarizer.summarize(thread, options)
    return summarizer.sentence_map(thread, options, summary, Reduction.PCA)


def test_each_message_gives_its_best_sentence(summarizer):
    thread = loose("I had soup. The rain was heavy.", "Storms and rain are coming. Bye now.")
    points = summarizer.best_of_each(thread, SummaryOptions()).points
    assert [point.text for point in points] == [
        "The rain was heavy.",
        "Storms and rain are coming.",
    ]


def test_the_map_leaves_out_what_may_not_be_quoted(sentences):
    assert len(sentences.dots) > 20
    assert "example.com" not in as_html(sentences)


def test_the_picture_is_a_png_with_something_on_it(sentences):
    picture = Image.open(io.BytesIO(as_png(sentences)))
    assert picture.format == "PNG"
    assert len(picture.getcolors(100_000)) > 100


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on the PATH")
def test_in_a_browser_hovering_shows_the_sentence_as_text(sentences):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(offline=True)
        requests = []
        page.on("request", requests.append)
        page.set_content(as_html(sentences))
        assert page.locator(".pick").all_inner_texts() == ["1", "2", "3"]
        dot = page.locator(".dot", has_text="onerror")
        assert not dot.locator("p").is_visible()
        dot.hover()
        assert dot.locator("p").inner_text() == f"{MARKUP} <b>eve</b>"
        assert dot.locator("p").is_visible()
        assert (page.locator("img, b, script").count(), requests) == (0, [])
