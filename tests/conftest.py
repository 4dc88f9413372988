"""Fixtures for the real models, and the rule that tests reach nothing but loopback."""

import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from hypothesis import settings

from engine.local import LocalEngine
from engine.runtime.models import Models

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PREPARE = """
import pathlib, sys
from engine.local import LocalEngine
from engine.runtime.models import Models
LocalEngine(Models(pathlib.Path(sys.argv[1]), "cpu")).warm_up()
"""


@pytest.fixture(scope="session")
def cache_dir():
    """The user's own cache. The one process that may download fills it, if it is still empty."""
    folder = os.environ.get("THREADMIRROR_CACHE_DIR") or platformdirs.user_cache_dir("threadmirror")
    subprocess.run([sys.executable, "-c", PREPARE, folder], check=True)
    return Path(folder)


@pytest.fixture(scope="session")
def models(cache_dir):
    return Models(cache_dir, "cpu")


@pytest.fixture(scope="session")
def engine(models):
    return LocalEngine(models)
