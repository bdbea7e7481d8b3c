"""Puts the server together."""

import asyncio
import json
import pkgutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI

from revels.calls.queue import Queue
from revels.calls.sending import Sender
from revels.classes.answers import lines_of, record_lines
from revels.classes.gradebook import Gradebook
from revels.classes.upgrading import finish_hiding
from revels.players.identity import Identities
from revels.results.backfill import completed_results
from revels.results.collection import record_cards
from revels.results.recording import record_results
from revels.store import Store
from revels.tables.runtime.housekeeping import keep_tidy, remake_summaries
from revels.tables.runtime.service import TableService
from revels.tables.runtime.threads import YieldingThreads
from revels.tables.runtime.workers import Lanes
from revels.web import routes
from revels.web.config import Config
from revels.web.errors import REFUSALS, handle_errors
from revels.web.guard import Guard
from revels.web.openapi import describe
from revels.web.pasted_links import PastedLinks
from revels.web.rates import Rates
from revels.web.routes.pages import missing_page, refusal_page
from revels.web.routing import Router
from revels.web.static_files import mount_static


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    asyncio.get_running_loop().set_default_executor(YieldingThreads())
    await app.state.service.open()
    await remake_summaries(app.state.service, [completed_results, lines_of])
    await finish_hiding(app.state.service)
    app.state.service.spawn(app.state.identities.keep_checking())
    app.state.service.spawn(keep_tidy(app.state.service))
    app.state.sender.start()
    try:
        yield
    finally:
        await app.state.sender.close()
        app.state.lanes.close()
        await app.state.service.close()


def routed() -> FastAPI:
    """The routes alone, which is enough to describe them."""
    app = FastAPI(
        title="Revels",
        version=version("revels"),
        lifespan=_lifespan,
        # The stock pages load scripts from another site.
        docs_url=None,
        redoc_url=None,
        # A redirect would lose the sub-path that a proxy took off.
        redirect_slashes=False,
        separate_input_output_schemas=False,
    )
    handle_errors(app)
    for found in pkgutil.iter_modules(routes.__path__):
        router = import_module(f"{routes.__name__}.{found.name}").router
        if not isinstance(router, Router):
            raise TypeError(
                f"routes/{found.name}.py must use revels.web.routing.Router, which limits bodies."
            )
        # `include_router` would build every route again during the first requests, while all tables wait.
        app.routes.extend(router.routes)
    app.openapi = lambda: describe(app)  # type: ignore[method-assign]
    return app


def create_app(config: Config, store: Store) -> FastAPI:
    app = routed()
    app.state.config = config
    app.state.service = TableService(store, config.limits, config.expire_days, config.writer)
    app.state.calls = Queue(store)
    app.state.service.recorders += [app.state.calls.record, record_results, record_lines, record_cards]
    app.state.identities = Identities(store)
    app.state.gradebook = Gradebook(store)
    app.state.store = store
    app.state.lanes = Lanes.open()
    app.state.rates = Rates(config.limits)
    app.state.sender = Sender(
        app.state.service, config.notify_hosts, app.state.rates.spend_call, lambda: config.outside_url
    )
    app.add_middleware(PastedLinks)
    app.add_middleware(Guard, rates=app.state.rates, public_url=config.public_url)
    mount_static(app)
    app.add_exception_handler(404, missing_page)
    for kind in REFUSALS:
        app.add_exception_handler(kind, refusal_page)
    return app


if __name__ == "__main__":
    # For scripts/types, which makes the client's types from the description.
    Path(sys.argv[1]).write_text(json.dumps(routed().openapi()), encoding="utf-8")
