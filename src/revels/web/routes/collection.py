"""A player's collection of lines."""

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse

from revels.rehearsal.collection import Collection, collection
from revels.web.book import open_book
from revels.web.own_deck import OwnDeck
from revels.web.page import page
from revels.web.routing import Router

router = Router(tags=["rehearsal"])


@router.get("/api/rehearsal/collection", dependencies=[Depends(open_book)])
async def own_collection(deck: OwnDeck) -> Collection:
    """The lines that the caller has followed or recited, in games or in rehearsal, in their places."""
    return await deck.read(lambda cards, now: collection(cards))


@router.get("/collection", include_in_schema=False)
async def collection_page(request: Request) -> HTMLResponse:
    return page(request, "collection", title="Your collection")
