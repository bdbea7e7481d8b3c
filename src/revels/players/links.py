"""The secret in a private link. It is also typed by hand, where a link cannot be opened."""

import re
import secrets

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's: there is no I, L or O to be taken for a digit."""
GROUPS, GROUP = 5, 4
MISREAD = str.maketrans("ILO", "110")


def new_code() -> str:
    """100 random bits, such as "7K2M-9QXA-D41F-ZP0B-R8TW"."""
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(GROUP)) for _ in range(GROUPS))


def plain_code(text: str) -> str | None:
    """The code in a whole link, or as someone typed it, without its dashes. None if there is none."""
    code = re.sub(r"[\W_]", "", text.rpartition("#key=")[2]).upper().translate(MISREAD)
    return code if re.fullmatch(f"[{ALPHABET}]{{{GROUPS * GROUP}}}", code) else None
