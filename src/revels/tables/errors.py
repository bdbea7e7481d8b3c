"""Why a table turns a request away, when no rule of the game is the reason."""


class TableError(Exception):
    """The message is a sentence for the player."""


class NoSuchTable(TableError):
    def __init__(self) -> None:
        super().__init__("There is no such table. Check the link; its players may have deleted it.")


class NotSeated(TableError):
    def __init__(
        self, message: str = "You do not hold that seat. Take a seat, or ask the table for it."
    ) -> None:
        super().__init__(message)


class Forbidden(TableError):
    pass


class Locked(Forbidden):
    def __init__(self, message: str = "This table is locked: only its players can see it.") -> None:
        super().__init__(message)


class PupilsOnly(Locked):
    def __init__(self) -> None:
        super().__init__("This table is for the pupils of one class. Sign in with the code on your slip.")


class Taken(TableError):
    pass


class Stale(TableError):
    pass


class OverLimit(TableError):
    pass


class NoSearch(TableError):
    def __init__(self, lacking: str) -> None:
        super().__init__(f"The bots’ search cannot run on this server, so it has no {lacking}.")


class Damaged(TableError):
    def __init__(self, version: int) -> None:
        super().__init__(
            f"Entry {version} of this table’s log is damaged, or a newer Revels wrote it. "
            "Nothing has been changed, and other tables are not affected."
        )
