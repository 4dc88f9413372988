import subprocess
import sys

FAIL_ON_A_STORY = """
import logging, sys, structlog
from bot.logs import start_logging

start_logging()
try:
    try:
        {}[sys.argv[1]]
    except KeyError as error:
        raise ExceptionGroup(sys.argv[1], [error])
except Exception:
    structlog.get_logger().exception("ours", request="discord:mirror:1")
    logging.getLogger("discord.client").exception("theirs")
logging.getLogger("discord.gateway").debug("event %s", sys.argv[1])
"""


def test_a_traceback_shows_where_and_what_but_not_the_text():
    command = [sys.executable, "-c", FAIL_ON_A_STORY, "my secret story"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "secret" not in log
    assert "discord:mirror:1" in log
    assert log.count("KeyError") == log.count("line 8") == 2
