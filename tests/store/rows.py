"""Small transactions, for tests of the store alone."""

from sqlalchemy import select

from revels.store.log_writer import delete_series
from revels.store.schema import tables


async def create(store, first):
    await store.write(lambda writing: store.logs.create(writing.db, first))


async def delete(store, series):
    def work(writing):
        writing.notices.extend(delete_series(writing.db, [series]))
        writing.erases = True

    await store.write(work)


async def versions(store):
    return dict(await store.query(lambda db: db.execute(select(tables.c.id, tables.c.version)).all()))
