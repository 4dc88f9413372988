"""Draws a sentence map as a page that needs no script or network, or as a picture."""

import io
from html import escape

from engine.errors import SetupError
from engine.summary.views import Dot, SentenceMap

_COLOURS = (
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#6a3d9a", "#17a2b8", "#8c564b",
)  # fmt: skip

_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
main { position: relative; height: 65vh; margin: 2rem 1rem }
.dot { position: absolute; width: 9px; height: 9px; margin: -5px; border-radius: 50% }
.pick { width: 24px; height: 24px; margin: -14px; border: 2px solid #222; z-index: 1; color: #fff;
        font: bold 13px/24px system-ui, sans-serif; text-align: center }
.dot p { display: none; position: absolute; top: 100%; left: 0; width: min(22rem, 45vw);
         padding: .5rem; background: #222; color: #fff; border-radius: 6px; text-align: left;
         font: 14px/1.4 system-ui, sans-serif; overflow-wrap: anywhere; pointer-events: none }
.right p { left: auto; right: 0 }
.dot:hover, .dot:focus { z-index: 2 }
.dot:hover p, .dot:focus p { display: block }
small { opacity: .7 }
"""


def as_html(sentences: SentenceMap) -> str:
    title = escape(sentences.title or "Sentence map")
    quotes = "".join(f"<li>{_words(dot)}</li>" for dot in sentences.dots if dot.is_pick)
    return f"""<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{_STYLE}</style>
<h1>{title}</h1>
<p>{_caption(sentences)} Hover over a dot to read it.</p>
<main>{"".join(map(_dot, sentences.dots))}</main>
<ol>{quotes}</ol>
"""


def as_png(sentences: SentenceMap) -> bytes:
    """The picture holds none of the members' words, so nothing in it needs taking back."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise SetupError("A .png map needs threadmirror's `maps` extra; .html does not.") from None
    figure = Figure(figsize=(10, 6.5), layout="tight")
    axes = figure.subplots()
    axes.set_axis_off()
    axes.set_title(_caption(sentences), fontsize=10)
    dots = sentences.dots
    colours = list(map(_colour, dots))
    axes.scatter([dot.x for dot in dots], [dot.y for dot in dots], 22, colours, alpha=0.55, lw=0)
    for dot in (dot for dot in dots if dot.is_pick):
        ring = {"boxstyle": "circle", "facecolor": _colour(dot), "edgecolor": "#222"}
        axes.text(
            dot.x, dot.y, str(dot.nearest_pick), color="w", ha="center", va="center", bbox=ring
        )
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    return picture.getvalue()


def _caption(sentences: SentenceMap) -> str:
    return (
        f"{len(sentences.dots):,} of {sentences.sentences:,} sentences, close where they mean the "
        "same. Numbers mark the quotes; each dot has the colour of the nearest."
    )


def _dot(dot: Dot) -> str:
    classes = "dot" + " pick" * dot.is_pick + " right" * (dot.x > 0.5)
    fill = _colour(dot) + ("" if dot.is_pick else "99")
    return (
        f'<div class="{classes}" tabindex="{0 if dot.is_pick else -1}" '
        f'style="left:{dot.x:.2%};top:{1 - dot.y:.2%};background:{fill}">'
        f"{dot.nearest_pick if dot.is_pick else ''}<p>{_words(dot)}</p></div>"
    )


def _words(dot: Dot) -> str:
    return f"<bdi>{escape(dot.text)}</bdi> <small><bdi>{escape(dot.author)}</bdi></small>"


def _colour(dot: Dot) -> str:
    return _COLOURS[(dot.nearest_pick - 1) % len(_COLOURS)]
