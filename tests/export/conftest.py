import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from engine.runtime.checkpoint import MINILM

# These tests need the `export` extra.
collect_ignore_glob = [] if find_spec("optimum") else ["test_*.py"]

FETCH = """
import sys, sentence_transformers
sentence_transformers.SentenceTransformer(sys.argv[1], revision=sys.argv[2])
"""


@pytest.fixture(scope="session")
def export():
    """Run `python -m export` offline, once the one process that may download has done so."""
    subprocess.run([sys.executable, "-c", FETCH, MINILM.name, MINILM.revision], check=True)

    def run(*arguments):
        command = [sys.executable, "-m", "export", *map(str, arguments)]
        environment = os.environ | {"HF_HUB_OFFLINE": "1"}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run
