import subprocess
import sys

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.store.database import open_database
from bot.store.tables import metadata
from engine.errors import SetupError
from migrations.upgrade import upgrade

OPEN_ON_CUE = """
import sys
from bot.store.database import open_database
print("ready", flush=True)
sys.stdin.read()
with open_database(sys.argv[1]):
    pass
"""


def test_migrations_build_exactly_the_tables_that_the_code_uses(either_database):
    with either_database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_processes_that_start_at_once_all_open_a_new_database(either_url):
    command = [sys.executable, "-c", OPEN_ON_CUE, either_url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for process in processes:
        with process.stdout:
            assert process.stdout.readline().strip() == b"ready"
    for process in processes:
        process.stdin.close()
    assert [process.wait(120) for process in processes] == [0, 0, 0]


def test_an_interrupted_migration_leaves_nothing_behind(either_url, monkeypatch):
    def interrupted(connection):
        upgrade(connection)
        raise KeyboardInterrupt

    monkeypatch.setattr("bot.store.database.upgrade", interrupted)
    with pytest.raises(KeyboardInterrupt), open_database(either_url):
        pass
    assert sa.inspect(sa.create_engine(either_url, poolclass=sa.NullPool)).get_table_names() == []


def test_a_database_from_a_later_release_is_refused(either_url):
    with open_database(either_url) as database, database.begin() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer threadmirror"), open_database(either_url):
        pass


@pytest.mark.parametrize("url", ["nonsense", "mysql://host/db", "sqlite://", "sqlite:///:memory:"])
def test_an_unusable_url_names_the_setting(url):
    with pytest.raises(SetupError, match="THREADMIRROR_DATABASE_URL"), open_database(url):
        pass


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database " * 100)
    with pytest.raises(SetupError, match=r"notes\.txt"):
        open_database(f"sqlite:///{tmp_path}/notes.txt").__enter__()


def test_a_missing_server_is_reported_without_the_password(tmp_path):
    url = f"postgres://bot:hunter2@/bot?host={tmp_path}"
    with pytest.raises(SetupError, match="Can't open the database") as error, open_database(url):
        pass
    assert "hunter2" not in str(error.value)
