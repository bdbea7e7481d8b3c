"""The code on a pupil's slip.

There are 23¹² of them, too many to guess at the rate that the server allows any address. So wrong tries
need no limit of their own, and nobody can lock a class out by making them.
"""

import re
import secrets
import unicodedata

from revels.tables.model.keys import hashed

ALPHABET = "23456789CDFHJKMNPRTVWXY"
"""No two look alike, and with no vowels they spell no words."""
MISREAD = str.maketrans("ZSGBU", "2568V")
GROUPS, GROUP = 3, 4


def new_code() -> str:
    """Such as "7K2M-9XCD-W4PF"."""
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(GROUP)) for _ in range(GROUPS))


def key_of(typed: str) -> str:
    """The same for a code however it is typed, and for the whole address in its QR code."""
    code = unicodedata.normalize("NFKC", typed.rpartition("#code=")[2])
    return hashed(re.sub(r"[\W_]", "", code).upper().translate(MISREAD))
