"""The part of migration 0004 that needs the games' rules, and so is done as the server starts."""

from functools import partial

from sqlalchemy import delete, select

from revels.classes.remarks import remarks
from revels.store.schema import hidden_words, settings
from revels.tables.model import hiding
from revels.tables.runtime.service import TableService
from revels.tables.runtime.transaction import Transaction

PREFIX = "hide "


def _hide(name: str, tx: Transaction) -> None:
    copies = select(hidden_words.c.text).filter_by(class_id=name.removeprefix(PREFIX))
    for noted in tx.db.scalar(select(settings.c.value).filter_by(name=name)) or ():
        wanted = noted["remark"], tx.db.scalar(copies.filter_by(number=noted["number"]))
        for draft in tx.drafts([noted["table"]]):
            for remark in remarks(draft.table, []):
                if remark.words and (remark.id, remark.text) == wanted:
                    hiding.hide_words(draft, remark.words)
    tx.db.execute(delete(settings).filter_by(name=name))


async def finish_hiding(service: TableService) -> None:
    """Takes out of games the words that a teacher hid just as release 0.2 was killed."""
    noted = select(settings.c.name).where(settings.c.name.startswith(PREFIX))
    for name in await service.store.query(lambda db: db.scalars(noted).all()):
        await service.transact(partial(_hide, name))
