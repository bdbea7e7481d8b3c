"""Gives routes the keeper of pupils' marks."""

from typing import Annotated

from fastapi import Depends

from revels.classes.gradebook import Gradebook
from revels.web.dependencies import Database, Players


async def get_gradebook(store: Database, players: Players) -> Gradebook:
    return Gradebook(store, players)


Marks = Annotated[Gradebook, Depends(get_gradebook)]
