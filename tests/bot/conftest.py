import os
import uuid

import pytest
import sqlalchemy as sa

from bot.store.database import open_database
from tests.standins.discord.server import Discord


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'data' / 'threadmirror.db'}"


@pytest.fixture
def postgres_url():
    """An empty schema of its own on the server that THREADMIRROR_TEST_POSTGRES_URL names."""
    if not (server := os.environ.get("THREADMIRROR_TEST_POSTGRES_URL")):
        pytest.skip("THREADMIRROR_TEST_POSTGRES_URL is not set")
    schema = f"test_{uuid.uuid4().hex}"
    admin = sa.create_engine(server, isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.execute(sa.schema.CreateSchema(schema))
        url = admin.url.update_query_dict({"options": f"-csearch_path={schema}"})
        yield url.render_as_string(hide_password=False)
        connection.execute(sa.schema.DropSchema(schema, cascade=True))
    admin.dispose()


@pytest.fixture(params=["sqlite_url", "postgres_url"], ids=["sqlite", "postgres"])
def either_url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def either_database(either_url):
    with open_database(either_url) as database:
        yield database


@pytest.fixture
def database(sqlite_url):
    with open_database(sqlite_url) as database:
        yield database


@pytest.fixture
async def discord():
    """A server with #general, a member and a moderator."""
    async with Discord() as discord:
        discord.general = discord.channel("general")
        discord.member = discord.person("wren")
        discord.moderator = discord.person("imke", is_moderator=True)
        yield discord
    assert discord.pings == []
