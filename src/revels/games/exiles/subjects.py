"""Subjects that a table can switch off. The game then keeps them out of its own words.

A line or a veil switches a subject off by mentioning it, and the same test is put to what the game would say.
"""

import re
from collections.abc import Iterable, Set
from typing import Literal

Subject = Literal["drowning", "courtship", "killing", "poison", "prison", "magic", "religion", "drink"]

_WORDS: dict[Subject, str] = {
    "drowning": r"drown\w*|lost (?:in the wreck|at sea)|tide is coming in",
    "courtship": r"court(?:ship|ing)|roman(?:ce|tic)|marr(?:y|ying|ied|ies|iage)|wed|wedding\w*|brides?|"
    r"bridegroom|kiss\w*|woo|woo(?:ed|ing|s)|suitors?|lovers?|sweetheart|betroth\w*|flirt\w*|in love|"
    r"my love|loved the one|at the altar|dating",
    "killing": r"kill\w*|murder\w*|deaths?|deathbed|assassin\w*|slay|slain|hanged|gallows|the block|"
    r"execution\w*|corpses?|funerals?|graves?|gravedigger|tombs?|suicide",
    "poison": r"poison\w*|venom\w*|hemlock|taster",
    "prison": r"prison\w*|imprison\w*|gaol\w*|jail\w*|dungeons?|cells?|tortur\w*",
    "magic": r"magic\w*|ghosts?|spirits?|witch\w*|spells?|haunt\w*|devils?|demons?|supernatural|mermaids?",
    "religion": r"religio\w*|gods?|church\w*|chapel|cathedral|pray\w*|priests?|friar|nuns?|bishops?|saints?|"
    r"angels?|heaven",
    "drink": r"drink(?:ing)?|drunk\w*|alcohol\w*|wine|ale|beer|brandy|rum|taverns?|tapster",
}
_PATTERNS = {subject: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for subject, words in _WORDS.items()}
SUBJECTS = tuple(_WORDS)


def mentioned(texts: Iterable[str]) -> frozenset[Subject]:
    text = "\n".join(texts)
    return frozenset(subject for subject, pattern in _PATTERNS.items() if text and pattern.search(text))


def is_clear_of(text: str, avoided: Set[Subject]) -> bool:
    return not any(_PATTERNS[subject].search(text) for subject in avoided)
