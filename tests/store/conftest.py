import asyncio

import pytest

from revels.store import Store
from tests.store.services import Relay, cluster


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'revels.db'}"


@pytest.fixture
def postgres_url():
    return cluster().database()


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def relay(postgres_url):
    relay = Relay(postgres_url)
    yield relay
    relay.close()


@pytest.fixture
async def opened():
    """Opens stores, as servers would. What each hears from the others collects in its `heard`."""
    stores = []

    async def open_store(url):
        store = Store(url)
        store.heard = asyncio.Queue()
        await store.start(store.heard.put_nowait, lambda *whisper: store.heard.put_nowait(whisper))
        stores.append(store)
        return store

    yield open_store
    for store in stores:
        await store.close()


@pytest.fixture
async def store(opened, url):
    return await opened(url)
