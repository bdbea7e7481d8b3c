import asyncio
import inspect
from functools import partial

import pytest
from anyio.from_thread import start_blocking_portal

from revels.store import Store
from tests.store.services import Relay, cluster


@pytest.fixture(autouse=True)
def portal():
    """An event loop on a thread of its own: once a browser test has run, Playwright has this thread's."""
    with start_blocking_portal() as portal:
        yield portal


def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    pyfuncitem.funcargs["portal"].call(partial(test, **arguments))
    return True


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
def opened(portal):
    """Opens stores, as servers would. What each hears from the others collects in its `heard`."""
    stores = []

    async def open_store(url):
        store = Store(url)
        store.heard = asyncio.Queue()
        store.listeners.append(store.heard.put)
        await store.start(lambda *publish: store.heard.put_nowait(publish))
        stores.append(store)
        return store

    yield open_store
    for store in stores:
        portal.call(store.close)


@pytest.fixture
def store(portal, opened, url):
    return portal.call(opened, url)
