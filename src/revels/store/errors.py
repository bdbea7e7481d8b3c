class StoreError(Exception):
    """The database cannot be opened. The message is one sentence that tells the host what to do."""


class Unavailable(Exception):
    """The database failed or did not answer. The message is for a player, who may try again."""


class Conflict(Exception):
    """Someone else wrote first, or what was being changed is gone. Nothing was written."""
