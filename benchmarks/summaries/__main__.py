import argparse
from pathlib import Path

from benchmarks.summaries.grid import measure_grid
from benchmarks.summaries.quality import measure_quality, measure_reach
from benchmarks.summaries.speed import measure_scale, measure_speed
from bot.cli.setup import load_settings
from engine.local import LocalEngine
from engine.runtime.models import Models


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints each measure as a Markdown table.")
    parser.add_argument("parts", nargs="+", choices=["quality", "reach", "speed", "scale", "grid"])
    parser.add_argument("--data", type=Path, required=True, help="holds summaries/ and chats/")
    parser.add_argument("--meetings", type=int, help="use only the first meetings of QMSum")
    parser.add_argument("--grid-threads", type=int, default=3, help="threads from each set")
    arguments = parser.parse_args()
    settings, data = load_settings(), arguments.data
    models = Models(settings.cache_dir, settings.device)
    summarizer = LocalEngine(models).summarizer()
    parts = {
        "quality": lambda: measure_quality(summarizer, data, arguments.meetings),
        "reach": lambda: measure_reach(summarizer, data),
        "speed": lambda: measure_speed(summarizer, data),
        "scale": lambda: measure_scale(summarizer, data),
        "grid": lambda: measure_grid(models, data, arguments.grid_threads),
    }
    for part in arguments.parts:
        parts[part]()


if __name__ == "__main__":
    main()
