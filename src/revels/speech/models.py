"""Finds a speech model: in a folder, in the hub's cache, or by downloading it."""

import io
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import RemoteEntryNotFoundError
from tqdm import tqdm

from revels.speech.errors import BadModel

DEFAULT = "Systran/faster-whisper-small"
ALIASES = {
    "large": "Systran/faster-whisper-large-v3",
    "turbo": "mobiuslabsgmbh/faster-whisper-large-v3-turbo",
    "large-v3-turbo": "mobiuslabsgmbh/faster-whisper-large-v3-turbo",
    "distil-large-v3.5": "distil-whisper/distil-large-v3.5-ct2",
}
"""The sizes whose repositories follow no pattern."""
WEIGHTS = "model.bin"
# Which of these a model has depends on when it was converted.
COMPANIONS = ("tokenizer.json", "preprocessor_config.json", "vocabulary.json", "vocabulary.txt")
CONVERT = "Convert it with ct2-transformers-converter, copying tokenizer.json (see docs/voice.md)."

Progress = Callable[[int, int], None]
"""Told the bytes that have come, and how many there are in all."""


def repository(name: str) -> str:
    """Where the hub keeps a size, as faster-whisper names them. A hub name is left as it is."""
    if "/" in name or name in ALIASES:
        return ALIASES.get(name, name)
    if name.startswith("distil-"):
        return f"Systran/faster-distil-whisper-{name.removeprefix('distil-')}"
    return f"Systran/faster-whisper-{name}"


def locate(model: str | None, progress: Progress) -> Path:
    """The folder of a model that is given as a folder, a hub name or a size such as `base.en`."""
    name = model or DEFAULT
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if folder.is_absolute() or name.startswith(".") or name.count("/") > 1 or "\\" in name:
            raise BadModel(f"There is no folder {folder}.")
        folder = download(repository(name), progress)
    for needed in (WEIGHTS, "tokenizer.json"):
        if not (folder / needed).is_file():
            raise BadModel(f"{name} has no {needed}. {CONVERT}")
    return folder


def download(name: str, progress: Progress) -> Path:
    # The weights come last, so with them the model is whole and needs no network.
    with suppress(OSError, ValueError):
        return Path(hf_hub_download(name, WEIGHTS, local_files_only=True)).parent

    unseen = bar(lambda done, total: None)
    try:
        folder = Path(hf_hub_download(name, "config.json", tqdm_class=unseen)).parent
        for file in COMPANIONS:
            with suppress(RemoteEntryNotFoundError):
                hf_hub_download(name, file, revision=folder.name, tqdm_class=unseen)
        hf_hub_download(name, WEIGHTS, revision=folder.name, tqdm_class=bar(progress))
    except RemoteEntryNotFoundError:
        raise BadModel(f"{name} is not a faster-whisper model. {CONVERT}") from None
    except Exception as error:  # The hub's client has many kinds, and they change with its versions.
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise BadModel(
            f"{name} could not be downloaded. Check its name and the network. ({reason})"
        ) from None
    return folder


def bar(progress: Progress) -> Any:
    """A kind of progress bar, as the hub's client wants one, that draws nothing and reports instead."""

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(
                total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO()
            )

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(int(self.n), int(self.total or 0))

        def update_transfer(self, n: float | None = 1) -> None:
            """With this, the client keeps one bar, and does not open a second for compressed bytes."""

        def set_transfer_postfix_str(self, postfix: str, refresh: bool = False) -> None:
            """The client calls this on any bar that has `update_transfer`."""

    return Bar
