"""`revels serve`"""

import errno
import logging
import os
import socket
import threading
import time
import webbrowser
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from revels.bots.writer import Writer
from revels.calls.hosts import Hosts
from revels.cli.plot import add_plots
from revels.cli.speaking import fail
from revels.web.config import PORT, Config
from revels.web.limits import Limits
from revels.web.tunnel import Tunnel, TunnelError, find_program

if TYPE_CHECKING:
    from revels.store import Store
    from revels.store.daily_backups import Backups


def _listen(port: int, *, share: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if share else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fail(f"Port {port} is busy: stop what is using it, or try --port {port % 65535 + 1}.")
        fail(f"Cannot listen on port {port} ({error.strerror}): choose another with --port.")


def _address(url: str | None, flag: str, example: str) -> str | None:
    if not url:
        return None
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        whole = False
    if not whole or parts.query or parts.fragment:
        fail(f"{flag} must be a whole address such as {example}, not “{url}”.")
    return url.rstrip("/")


def _writer(url: str | None, model: str | None) -> Writer | None:
    url = _address(url, "--writer-url", "http://127.0.0.1:8080/v1")
    if bool(url) != bool(model):
        fail("--writer-url and --writer-model go together: give both, or neither.")
    # Never a flag, which other users of the computer could read.
    key = os.environ.get("REVELS_WRITER_KEY", "").strip()
    if url and not (key.isascii() and key.isprintable()):
        fail("REVELS_WRITER_KEY holds a character that cannot be sent. Copy the key again.")
    return Writer(url, model, key or None) if url and model else None


def _backups(database: str, folder: Path | None) -> "Backups | None":
    from revels.store.daily_backups import Backups
    from revels.store.sqlite import SQLite
    from revels.store.store import locate

    if isinstance(found := locate(database), SQLite):
        return Backups(found, folder)
    if folder:
        fail("--backups is for SQLite. For PostgreSQL, schedule `revels backup` or pg_dump.")
    return None


def _show_qr(url: str) -> None:
    import segno

    segno.make_qr(f"{url}/").terminal(compact=True)


def _announce_tunnel(url: str) -> None:
    typer.echo(f"Friends anywhere open {url}/ until Revels stops. Cloudflare carries their traffic.")
    _show_qr(url)


def _welcome(
    config: Config, store: "Store", other_urls: list[str], backups: "Backups | None", *, tunnelling: bool
) -> None:
    from revels.bots.gambit.loader import NO_NUMBA, has_numba

    lines = [f"Revels is ready at http://127.0.0.1:{config.port}/"]
    if config.public_url:
        lines.append(f"Friends anywhere open {config.public_url}/")
    if config.network_url:
        lines.append(f"Phones on this network open {config.network_url}/")
        lines += [f"  or, on another of this computer’s networks, {url}/" for url in other_urls]
    elif config.share:
        lines.append("This computer is on no network yet, so nobody else can reach it.")
    elif not (config.public_url or tunnelling):
        lines.append("Only this computer can reach it. To play with phones on your network, add --share.")
    if tunnelling:
        lines.append("Opening a tunnel for friends elsewhere…")
    elif config.tunnel:
        lines.append(f"To invite friends elsewhere from a table, first open {config.tunnel.host_link}")
    if not has_numba():
        lines.append(NO_NUMBA)
    typer.echo("\n".join(lines))
    if shared := config.public_url or config.network_url:
        _show_qr(shared)
    if config.writer:
        typer.echo(f"Exiles tables with bots send their scripts to {config.writer.host}, and say so.")
    if backups:
        typer.echo(f"A backup is made every day in {backups.folder}, and kept for a week.")
    typer.echo(f"Games are kept in {store.name}. Press Ctrl+C to stop.")


def _warm_referee() -> None:
    """Its first verdict loads the play, and every table would wait for that."""
    from revels import referee
    from revels.play import CHARACTERS
    from revels.tables.runtime.threads import yielding_often

    time.sleep(1)  # The first page comes first.
    with yielding_often:
        for character in CHARACTERS:
            referee.judge_recitation(character, referee.cues(character)[0].text)


def command(
    port: Annotated[
        int,
        typer.Option(
            envvar="REVELS_PORT", min=0, max=65535, metavar="N", help="The port; 0 finds a free one."
        ),
    ] = PORT,
    database: Annotated[
        str | None,
        typer.Option(
            envvar="REVELS_DATABASE",
            metavar="URL",
            help="A SQLAlchemy URL for SQLite or PostgreSQL. Without it, a file in your data folder.",
        ),
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", envvar="REVELS_SHARE", help="Let phones on the local network join.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="REVELS_PUBLIC_URL",
            metavar="URL",
            help="The address of a proxy or tunnel that leads here.",
        ),
    ] = None,
    tunnelling: Annotated[
        bool,
        typer.Option(
            "--tunnel", envvar="REVELS_TUNNEL", help="Let friends anywhere join, through Cloudflare's tunnel."
        ),
    ] = False,
    backup_folder: Annotated[
        Path | None,
        typer.Option(
            "--backups",
            envvar="REVELS_BACKUPS",
            metavar="DIR",
            help="Where the daily backups go. Without it, backups/ beside a SQLite database.",
        ),
    ] = None,
    no_backups: Annotated[
        bool,
        typer.Option(
            "--no-backups", envvar="REVELS_NO_BACKUPS", help="Make no backups, even before upgrading."
        ),
    ] = False,
    notify_hosts: Annotated[
        str,
        typer.Option(
            envvar="REVELS_NOTIFY_HOSTS",
            metavar="HOST,…",
            help="Hosts that players may be called through, besides the well-known push and chat services.",
        ),
    ] = "",
    speech_model: Annotated[
        str | None,
        typer.Option(
            envvar="REVELS_SPEECH_MODEL",
            metavar="MODEL",
            help="The Whisper model for voice: a hub name or a folder.",
        ),
    ] = None,
    writer_url: Annotated[
        str | None,
        typer.Option(
            envvar="REVELS_WRITER_URL",
            metavar="URL",
            help="A chat-completions server, ending in /v1, to word the Exiles bots' speeches. "
            "Its key goes in REVELS_WRITER_KEY.",
        ),
    ] = None,
    writer_model: Annotated[
        str | None,
        typer.Option(envvar="REVELS_WRITER_MODEL", metavar="NAME", help="The model to ask that server for."),
    ] = None,
    plots: Annotated[
        Path | None,
        typer.Option(envvar="REVELS_PLOTS", metavar="DIR", help="A folder of your own plots for Exiles."),
    ] = None,
    expire_months: Annotated[
        int | None,
        typer.Option(
            envvar="REVELS_EXPIRE_MONTHS",
            min=1,
            max=1200,
            metavar="N",
            help="Delete tables that nobody has touched for this many months. Players are shown the date.",
        ),
    ] = None,
    verbose: Annotated[
        bool,
        typer.Option(
            "--verbose",
            envvar="REVELS_VERBOSE",
            help="Log each table that is made, loaded, left idle or deleted.",
        ),
    ] = False,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the home page in your browser.")] = False,
) -> None:
    """Serve both games, to this computer or to your friends."""
    # Imported here so that the other commands start quickly.
    from revels.store import Store, StoreError, default_url
    from revels.web.addresses import network_addresses
    from revels.web.app import create_app
    from revels.web.server import run

    if plots:
        add_plots(plots)
    public_url = _address(public_url, "--public-url", "https://games.example.org")
    if tunnelling and public_url:
        fail("--tunnel makes an address of its own: give it or --public-url, not both.")
    writer, listener = _writer(writer_url, writer_model), _listen(port, share=share)
    port = listener.getsockname()[1]
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("revels").setLevel(logging.DEBUG if verbose else logging.INFO)
    try:
        limits, hosts = Limits.from_env(), Hosts(notify_hosts.split(","))
        database = database or default_url()
        if tunnelling:
            find_program()
        backups = None if no_backups else _backups(database, backup_folder)
        if backups:
            backups.require_database(datetime.now())
            if copy := backups.before_migration(datetime.now()):
                typer.echo(f"Upgrading the database. As it was, it is kept for a week in {copy}.")
        store = Store(database)
    except (StoreError, TunnelError, ValueError) as error:
        fail(str(error))
    urls = [f"http://{address}:{port}" for address in network_addresses()] if share else []
    network_url = urls[0] if urls else None
    expire_days = expire_months and expire_months * 31
    tunnel = None if public_url else Tunnel(port)
    config = Config(
        database,
        port,
        share,
        network_url,
        public_url,
        speech_model,
        limits,
        expire_days,
        writer,
        tunnel,
        hosts,
    )
    app = create_app(config, store)
    _welcome(config, store, urls[1:], backups, tunnelling=tunnelling)
    if open_browser:
        home = tunnel.host_link if tunnel else f"http://127.0.0.1:{port}/"
        threading.Thread(target=webbrowser.open, args=[home], daemon=True).start()
    threading.Thread(target=_warm_referee, daemon=True).start()
    with ExitStack() as running:
        if backups:
            backups.start()
            running.callback(backups.stop)
        if tunnel:
            running.callback(tunnel.close)
            if tunnelling:
                tunnel.start(_announce_tunnel)
        run(app, listener, limits)
    typer.echo("Our revels now are ended. Every game is saved.")
