"""The language model that a host may name: where it is, and what it takes a player's own words to mean."""

from typing_extensions import TypedDict

from revels.bots.exiles import briefing
from revels.games.contract import Model
from revels.games.exiles.moves import Text
from revels.web.dependencies import ServerConfig, Who
from revels.web.errors import Problem
from revels.web.routes.exiles import StartedTable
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


class OwnWords(Model):
    text: Text


class SuggestedReply(TypedDict):
    reply: str | None
    """One of the view's `replies`. Null if none fits, or if this table has no writer."""


@router.post("/tables/{table_id}/suggested-reply")
async def suggested_reply(
    config: ServerConfig, table: StartedTable, who: Who, words: OwnWords
) -> SuggestedReply:
    """Which reply these words amount to, for the player to confirm. It makes no move."""
    question = table.state.question
    if not question or question.hearer not in table.held(who):
        raise Problem(409, "no_question", "Nobody is waiting for your reply.")
    if not (config.writer and table.uses_writer and words.text) or table.halted:
        return {"reply": None}
    asking = briefing.choosing(table.state, question.line, question.replies, words.text)
    return {"reply": briefing.chosen(question.replies, await config.writer.write(*asking))}
