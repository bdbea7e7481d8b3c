"""Cutting text into words, and the spellings and elisions that leave a word the same (R6)."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product

from revels.play.sound import sound

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")

_APOSTROPHES = "\u2018\u2019\u201b\u02bc\u02b9\u2032\u00b4`"
_PLAIN = str.maketrans(
    {**dict.fromkeys(_APOSTROPHES, "'"), "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "&": " and "}
)
# A curly apostrophe after a trip through the wrong encoding.
_GARBLED_APOSTROPHE = "\u00e2\u20ac\u2122"


def _table(text: str) -> dict[str, tuple[str, ...]]:
    return {key: tuple(full.split("/")) for key, full in (i.split("=") for i in text.split())}


# What a clipped piece stands for before an apostrophe, after one, and on its own.
_BEFORE = _table("i=in o=of/on th=the/thou t=to/it y=you/ye wi=with ha=have h=he d=do a=he/of")
_AFTER = _table(
    "t=it/ed s=s/is/us/his/has/es/as ll=will/shall d=ed/would/had/it ld=would st=est/hast rt=art "
    "m=am/them re=are/were ve=have em=them th=the/eth r=our/er er=ver/ther en=ven/ken n=en/ken "
    "ts=its tis=itis"
)
_ALONE = _table(
    "th=the t=it/to s=is/his/us rt=art em=them wi=with tis=itis twas=itwas twere=itwere "
    "twill=itwill twould=itwould gainst=against mongst=amongst mong=among twixt=betwixt "
    "tween=between bout=about bove=above scape=escape scaped=escaped gins=begins til=till "
    "until=till oer=over eer=ever neer=never een=even ith=inthe oth=ofthe int=init ont=onit/ofit "
    "tot=toit ist=isit wast=wasit fort=forit ope=open oped=opened altho=although "
    "y=the/thou/that yt=that/it wt=with tho=though thro=through thru=through"
)
_PRONOUN = r"(i|you|ye|he|she|we|they|thou|it|that|there|here|what|who|where|let|how|all)"
_BARE_CONTRACTION = re.compile(rf"(?!is$|yes$){_PRONOUN}(ll|l?d|s|m|re|ve|rt)")
_CONTRACTED_WOULD = re.compile(rf"{_PRONOUN}'d")

# Older forms of a word, which no rule of spelling gives.
_OLDER = _table(
    "burthen=burden murther=murder wrack=wreck wracked=wrecked wrackt=wrecked farther=further "
    "mo=more moe=more vild=vile vilde=vile boson=boatswain bosun=boatswain bosn=boatswain "
    "oh=o aye=ay shew=show shewed=showed shews=shows shewes=shows sprite=spirit sprites=spirits "
    "spriting=spiriting cherubin=cherubim afeard=afeared sometimes=sometime whilst=whiles "
    "hereabout=hereabouts toward=towards prythee=prithee prethee=prithee "
    "fadom=fathom fadome=fathom fadomes=fathoms "
    "deboshed=debauched justle=jostle justled=jostled throughly=thoroughly swoln=swollen "
    "wezand=weasand goss=gorse bin=been lanthorn=lantern millaine=milan"
)

_NUMBERS = _table(
    "1=one 2=two 3=three 4=four 5=five 6=six 7=seven 8=eight 9=nine 10=ten 12=twelve 20=twenty "
    "30=thirty 35=fiveandthirty 1000=thousand/athousand 1st=first 2nd=second 3rd=third 6th=sixth"
)

# Old, British and American spellings of one word all come out of these alike.
_SPELLING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"vv", "w"),
        (r"[vw]", "u"),
        (r"[jy]", "i"),
        (r"ph", "f"),
        (r"z", "s"),
        (r"c(?=[ei])", "s"),
        (r"ck|que$|c", "k"),
        (r"(?<=..)our", "or"),
        (r"aun", "an"),
        (r"(?<=u)gh$", ""),
        (r"(?<=[^aeiou])re(?=[sd]?$)", "er"),
        (r"(?<=[pksfhx])e?d$", "t"),
        (r"(?<=..)e(?=(?:s|d|st|t)?$)", ""),
        (r"(?<=.)(?:ea|ie|ei|ae)", "e"),
        (r"oa|oe", "o"),
        (r"^en|^em", "in"),
        (r"(.)\1+", r"\1"),
    )
]


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """A word, in each of the shapes by which it is compared."""

    word: str
    letters: str
    """Lower case, without apostrophes."""
    key: str
    """The likeliest of `forms`."""
    forms: frozenset[str]
    """Its letters, and what they become with elisions filled in."""
    spellings: frozenset[str]
    sounds: tuple[str, ...]


def _forms(word: str) -> list[str]:
    letters = word.replace("'", "")
    if bare := _BARE_CONTRACTION.fullmatch(word):
        return [letters, *(bare[1] + full for full in _AFTER[bare[2]])]
    first, *rest = word.split("'")
    if not rest:
        forms = [*_ALONE.get(word, ()), *_NUMBERS.get(word, ()), word]
        if word in {"wast", "fort", "t", "s", "y"}:
            forms.reverse()
    else:
        # "I'll" starts with a whole word; "i'th'" and "i'" start with a clipped one.
        whole = first in {"i", "o"} and rest[0] in _AFTER and rest[0] not in {"th", "t"}
        heads = (first,) if whole else (*_BEFORE.get(first, ()), first)
        tails = [(*_AFTER.get(p, ()), p, "e" + p, "i" + p) if p else ("",) for p in rest]
        if word == "with'":
            tails = [("", "the")]
        if rest[0].startswith("er"):
            tails[0] = ("v" + rest[0], *tails[0])
            heads = (first,)
        forms = ["".join(parts) for parts in islice(product(heads, *tails), 48)]
        if _CONTRACTED_WOULD.fullmatch(word):
            forms.insert(0, first + "would")
        forms.append(letters)
    newer = [new for form in forms for new in (*_OLDER.get(form, ()), *_ALONE.get(form, ()))]
    return [*_OLDER.get(forms[0], ()), *forms, *newer]


@lru_cache(maxsize=20_000)
def spelling(letters: str) -> str:
    for pattern, replacement in _SPELLING:
        letters = pattern.sub(replacement, letters)
    return letters


@lru_cache(maxsize=20_000)
def old_spelling(letters: str) -> str:
    """A looser `spelling`, without e or i, which early printers added, dropped and exchanged freely.

    So "diuell" meets "devil", and "Boteswaine" "boatswain". A short word keeps them, or too many would meet.
    """
    spelt = spelling(letters)
    loose = spelt[:1] + re.sub("[ei]", "", spelt[1:])
    return loose if len(spelt) >= 5 and len(loose) >= 3 else spelt


@lru_cache(maxsize=20_000)
def token(word: str) -> Token:
    """The shapes of a lower-case word."""
    forms = _forms(word)
    letters = word.replace("'", "")
    return Token(
        word=word,
        letters=letters,
        key=forms[0],
        forms=frozenset(forms),
        spellings=frozenset(spell(f) for f in (letters, *forms[:3]) for spell in (spelling, old_spelling)),
        sounds=sound(_NUMBERS.get(word, (word,))[0]),
    )


def tidy(text: str) -> str:
    """Text without what keyboards and word processors add: accents, ligatures, curly quotes."""
    if text.isascii() and "`" not in text and "&" not in text:
        return text
    text = text.replace(_GARBLED_APOSTROPHE, "'").translate(_PLAIN)
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(c for c in decomposed if unicodedata.category(c) not in {"Mn", "Cf"})


def lower_words(text: str) -> list[str]:
    """The words of tidy text, ready for `token`. "i" and "o" before "the" count as clipped."""
    found = list(WORD.finditer(text))
    words = [match[0].lower() for match in found]
    for index, word in enumerate(words):
        if word in {"i", "o", "a", "ha", "with"}:
            marked = text.startswith("'", found[index].end())
            before_the = word in {"i", "o"} and words[index + 1 : index + 2] in (["the"], ["th"])
            if marked or before_the:
                words[index] += "'"
    return words
