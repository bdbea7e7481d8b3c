"""The words and marks by which a roster's titles, headings and numbers are told from its names."""

import re

_WHOSE = r"(?:(?:pupil|student|learner|child|legal)(?:s|'s|s')? ?)?"
HEADINGS = {
    "whole": re.compile(
        rf"{_WHOSE}(?:full ?|display ?)?names?|(?:name of )?(?:pupil|student|learner)s?|child|children"
        r"|(?:last|sur) ?name,? (?:first ?|fore)name|nom|nombre|naam|élève|alumno|schüler"
    ),
    "first": re.compile(rf"{_WHOSE}(?:first(?: ?name)?|(?:fore|given ?|christian )name)s?|prénom|vorname"),
    "preferred": re.compile(r"(?:preferred|chosen) (?:first |fore)?name|known as|nickname"),
    "last": re.compile(
        rf"{_WHOSE}(?:last(?: ?name)?|(?:sur|family ?|second )name)s?|nom de famille|nachname|apellidos?"
    ),
}
LIST_MARK = re.compile(r"^(?:[(#]?\d{1,3}\s?(?:[.):]+|\s[-–—]\s)(?!\d)\s*|[•·▪◦☐]\s*|[-–*]\s+)")
ROW_NUMBER = re.compile(r"^[(#]?\d{1,3}(?:\s?[-–—.):]+(?!\d)\s*|\s+)")
SUFFIX = re.compile(r"(?:Jr|Sr|Jnr|Snr|II|III|IV)\.?")
TOTAL = re.compile(
    r"(?:total|count|number of \w+)\b.*\d|total$|\d+ (?:pupils|students|rows|records)\b|page \d",
    re.IGNORECASE,
)
WRAPPING = re.compile(r'"?sep=.?"?|```\w*', re.IGNORECASE)
"""Excel's line that names the delimiter, and the fence around a list that was copied from a chat."""
_TITLE = re.compile(
    r"\b(?:year|yr|grade|class|form|period|set|room|group|block|section|term|level)\s?[-:#]?\s?\d"
    r"|\b\d+(?:st|nd|rd|th) (?:grade|period|form|year)|\b\d+\w{0,2}\b.*\b(?:english|drama|literature)\b"
    r"|\b(?:english|drama|literature)\b.*\d|\b(?:english|drama) (?:class|club|group|set|literature)\b"
    r"|\b(?:class|pupil|student|name)s? (?:list|names)|\b(?:roster|register|exported|generated|printed)\b.+"
    r"|.+\b(?:roster|register|school|academy|college|class|pupils|students|report|export|term)\b"
    r"|^(?:teacher|tutor|class|subject|course|date|school)\s?[:,]|^roster$|^# |:$"
    r"|\b\d{4}[-/]\d\d|\b\d\d?[/.]\d\d?[/.]\d{2,4}",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    r"y|n|yes|no|true|false|m|f|male|female|n/a|present|absent|[a-z][+*-]?", re.IGNORECASE
)


def heading_kind(cell: str) -> str | None:
    """Which of `HEADINGS` a cell is."""
    words = re.sub(r"[_\s]+", " ", cell.casefold().replace("’", "'").replace("(s)", "")).strip(" :*.")
    return next((kind for kind, pattern in HEADINGS.items() if pattern.fullmatch(words)), None)


def is_title(text: str) -> bool:
    return _TITLE.search(text[:100]) is not None


def could_be_name(cell: str) -> bool:
    """For choosing between columns. A name is never dropped for failing this."""
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", cell) and not _NOT_A_NAME.fullmatch(cell)
