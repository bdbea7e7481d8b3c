"""Where the database is."""

import re
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from revels.store.errors import StoreError

EXAMPLES = "such as sqlite:///revels.db or postgresql://user:password@host/revels"
SEVERAL_HOSTS = re.compile(
    r"(?P<start>postgres[\w+]*://(?:[^/]*@)?)(?P<hosts>[^/?@]*,[^/?@]*)(?P<end>[/?].*)?"
)


def default_url() -> str:
    return f"sqlite:///{user_data_path('revels', appauthor=False) / 'revels.db'}"


def _read(text: str) -> URL:
    if "://" not in text:
        return URL.create("sqlite", database=text)
    if not (several := SEVERAL_HOSTS.fullmatch(text)):
        return make_url(text)
    # PostgreSQL lists several hosts before the path; SQLAlchemy takes them in the query.
    hosts = [make_url(f"postgresql://{host}") for host in several["hosts"].split(",")]
    query = {
        "host": ",".join(host.host or "" for host in hosts),
        "port": ",".join(str(host.port or 5432) for host in hosts),
    }
    return make_url(several["start"] + (several["end"] or "")).update_query_dict(query)


def parse(text: str) -> URL:
    """Reads a SQLAlchemy URL, or the bare path of a SQLite file, and settles on our driver."""
    try:
        url = _read(text)
    except (ArgumentError, ValueError):
        raise StoreError(f"That is not a database URL: give one {EXAMPLES}.") from None
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite" or url.host or url.username:
        raise StoreError(f"Revels keeps its games in SQLite or PostgreSQL: give a URL {EXAMPLES}.")
    if url.database in (None, "", ":memory:"):
        raise StoreError("Games kept in memory would be lost: give a file, such as sqlite:///revels.db.")
    return URL.create("sqlite", database=str(Path(url.database).expanduser().absolute()))
