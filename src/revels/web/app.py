"""Puts the server together."""

import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import version

from fastapi import FastAPI
from starlette.types import ASGIApp

from revels.store import Store
from revels.tables.runtime.service import TableService
from revels.web import routes
from revels.web.config import Config
from revels.web.errors import ErrorReply, handle_errors
from revels.web.express import Express
from revels.web.guard import Guard
from revels.web.openapi import describe
from revels.web.routes.pages import missing_page
from revels.web.static_files import mount_static


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    await app.state.service.open()
    try:
        yield
    finally:
        await app.state.service.close()


def routed() -> FastAPI:
    """The routes alone, which is enough to describe them."""
    refusal = {"model": ErrorReply, "description": "A refusal, which changes nothing"}
    app = FastAPI(
        title="Revels",
        version=version("revels"),
        lifespan=_lifespan,
        responses={"4XX": refusal, 503: refusal},
        # The stock pages load scripts from another site.
        docs_url=None,
        redoc_url=None,
        # A redirect would lose the sub-path that a proxy took off.
        redirect_slashes=False,
        # The guard checks origins, so `curl -d` needs no header.
        strict_content_type=False,
        separate_input_output_schemas=False,
    )
    handle_errors(app)
    for found in pkgutil.iter_modules(routes.__path__):
        app.include_router(import_module(f"{routes.__name__}.{found.name}").router)
    app.openapi = lambda: describe(app)  # type: ignore[method-assign]
    return app


def create_app(config: Config, store: Store) -> ASGIApp:
    app = routed()
    app.state.config = config
    app.state.service = TableService(store, config.limits)
    mount_static(app)
    app.add_exception_handler(404, missing_page)
    return Guard(Express(app, app.state.service), config)
