"""Whether the host has named a language model to word the bots' speeches."""

from typing_extensions import TypedDict

from revels.web.dependencies import ServerConfig
from revels.web.routing import Router

router = Router(prefix="/api", tags=["exiles"])


class WriterView(TypedDict):
    host: str | None
    """Null on a server without one."""
    model: str | None


@router.get("/writer")
async def writer(config: ServerConfig) -> WriterView:
    """Where a table's script is sent if its `writer` setting allows."""
    named = config.writer
    return {"host": named.host if named else None, "model": named.model if named else None}
