"""PostgreSQL as schools set it up."""

import pytest

from revels.store import Store, StoreError
from revels.store.backup import back_up
from revels.store.store import locate
from tests.store.services import Cluster, cluster, sql


@pytest.mark.slow
def test_a_server_passes_over_a_standby_and_a_backup_may_read_it(postgres_url, tmp_path):
    standby, name = Cluster(), postgres_url.rpartition("/")[2]
    sql(standby.url("postgres"), f"CREATE DATABASE {name}")
    Store(standby.url(name))
    sql(standby.url("postgres"), f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    sql(standby.url("postgres"), f"ALTER ROLE revels PASSWORD '{cluster().password}'")
    standby.password = cluster().password
    both = postgres_url.replace("@", f"@127.0.0.1:{standby.port},")
    with locate(both).engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT inet_server_port()").scalar() == cluster().port
    with pytest.raises(StoreError, match="read-only"):
        Store(standby.url(name))
    assert back_up(standby.url(name), str(tmp_path / "copy.db")) == 0


def test_a_role_that_may_not_make_tables_is_told_to_become_the_owner(postgres_url):
    name = postgres_url.rpartition("/")[2]
    sql(postgres_url, f"CREATE ROLE {name} LOGIN PASSWORD '{cluster().password}'")
    sql(postgres_url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    url = postgres_url.replace("//revels:", f"//{name}:")
    with pytest.raises(StoreError, match="ALTER DATABASE name OWNER TO role"):
        Store(url)
    sql(postgres_url, f"ALTER DATABASE {name} OWNER TO {name}")
    assert name in Store(url).name
