"""The secret in a private link. It is also typed by hand, where a link cannot be opened."""

import re
from hashlib import sha256

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's: there is no I, L or O to be taken for a digit."""
GROUPS, GROUP = 5, 4
MISREAD = str.maketrans("ILO", "110")


def code_from(secret: str) -> str:
    """100 of its random bits, such as "7K2M-9QXA-D41F-ZP0B-R8TW"."""
    letters = "".join(ALPHABET[byte % len(ALPHABET)] for byte in sha256(secret.encode()).digest())
    return "-".join(letters[start : start + GROUP] for start in range(0, GROUPS * GROUP, GROUP))


def plain_code(text: str) -> str | None:
    """The code in a whole link, or as someone typed it, without its dashes. None if there is none."""
    code = re.sub(r"[\W_]", "", text.rpartition("#key=")[2]).upper().translate(MISREAD)
    return code if re.fullmatch(f"[{ALPHABET}]{{{GROUPS * GROUP}}}", code) else None
