"""How a word sounds, by rules of English spelling.

A sound is written one letter to a phoneme. Vowels: a cat, A day, e bed, E see, i sit, I eye,
o hot or law, O go, u cup or any weak vowel, U too or put, W now, Y boy. Consonants are
themselves, with C church, S ship, T thin or this, N sing.
"""

import re
from functools import lru_cache

_C = "[bcdfghjklmnpqrstvwxzCGJSTN]"
# Q is the vowel of "law" until the last rule, so that no other rule lengthens it.
_V = "[aeiouyAEIOQUWY]"
# The silent e that lengthens the vowel before it, with the endings that it may carry.
_MAGIC = r"(?=(?:[bcdfgklmnpstvz]|T)(?:e(?:s|d|st|n)?$|ings?$|(?<!T)urs?$)|[bdfgkpt]le)"
# No vowel earlier in the word: the syllable is probably stressed.
_FIRST = rf"^({_C}*)"

_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^[kgp]n", "n"),
        (r"^y(?=[aeiou])", "J"),
        (r"^wr", "r"),
        (r"^ps", "s"),
        (r"^rh", "r"),
        (r"^wh", "w"),
        (r"^x", "z"),
        (r"m[bn](?=s?$|ed$)", "m"),
        (r"(?<=[aeiou])bt", "t"),
        (r"st(?=le|en$|ens$|ened$)", "ss"),
        (r"ph", "f"),
        (r"ch(?=r)|(?<=^s)ch", "k"),
        (r"t?ch", "C"),
        (r"sh|(?<=.)(?:ss|s|t|sc|c)i(?=on|ous|al|en|an)", "S"),
        (r"(?<=.)ture", "Cur"),
        (r"th", "T"),
        (r"que$", "k"),
        (r"qu", "kw"),
        (r"x", "ks"),
        (r"dg", "jj"),
        (r"s?c(?=[eiy])", "c"),
        (r"ck|c(?![eiy])", "kk"),
        (r"^kk", "k"),
        (r"(?<=n)gu(?=[ai])", "gw"),
        (r"gu(?=[aeiy])", "G"),
        (r"(?<=[aeiou].)(?<=[^aeiou])age(?=s?$)|(?<=[aeiou]..)i?age(?=s?$)", "ujj"),
        (r"(?<=..)(?<=[^aeiou])[ai]ble(?=s?$)(?<=.{7})", "ubbul"),
        (r"eigh|aigh|[ae]ig(?=n)", "A"),
        (r"igh|ig(?=n(?:s|ed)?$)", "I"),
        (r"[ao]ugh(?=t)", "Q"),
        (r"ough", "O"),
        (r"gh", "G"),
        (r"(?<=w)or(?=[dklmrsT])", "ur"),
        (r"(?<=w)ar(?![ey])", "or"),
        (r"(?<=w)a(?=[tnsSCd](?!t?e[sd]?$))", "o"),
        (r"al(?=k)|al(?=m)", "Q"),
        (r"a(?=ll(?:s|ed|ing|en)?$|l[tdsrw])", "Q"),
        (r"ear(?=[lnTCd])", "ur"),
        (r"(?:ai|ay|ei)r|are(?=[sd]?$)", "Ar"),
        (rf"({_V}{_C}+)ered$", r"\1urd"),
        (r"(?:ea|ee|ie)r|ere(?=[sd]?$)", "Er"),
        (r"(?:oa|oo)re?|ore(?=[sd]?$)|our(?=[tsTnc])(?!s$)", "or"),
        (r"[iy]re(?=[sd]?$)", "Ir"),
        (r"ure(?=[sd]?$)", "Ur"),
        (rf"({_V}{_C}+)our", r"\1ur"),
        (r"[eiy]r(?![aeiouyr])", "ur"),
        (r"ous$", "us"),
        (r"ow(?=s?$|ed$|ing|er$)", "O"),
        (r"ou|ow", "W"),
        (r"o(?=ing)", "O"),
        (r"oi|oy", "Y"),
        (r"oa|oe(?=[sd]?$)", "O"),
        (r"oo|eau|ew|eu|ue(?=[sd]?$)|ui(?=[tcs])", "U"),
        (r"au|aw(?![aeio])|awe$", "Q"),
        (rf"({_V}{_C}+)(?:ey|ie|y)(?=[sd]?$)", r"\1E"),
        (r"ai|ay|ey|ei(?=[nl])", "A"),
        (rf"{_FIRST}(?:ie|ye|uy|y)(?=[sd]?$|ing$|est$)", r"\1I"),
        (rf"{_FIRST}i(?=[aou])", r"\1I"),
        (r"ee|ea|ie|ei|i(?=[aou])", "E"),
        (rf"{_FIRST}e$", r"\1E"),
        (r"i(?=nds?$|ld)", "I"),
        (r"o(?=ld|l[tl](?![aeiouyEO])|h?$|Sun|Son)h?", "O"),
        (rf"a(?:{_MAGIC}|(?=ng(?:e(?!d)|ur)|ste[sd]?$|Son))", "A"),
        (rf"{_FIRST}e{_MAGIC}", r"\1E"),
        (rf"[iy]{_MAGIC}", "I"),
        (rf"o{_MAGIC}", "O"),
        (rf"u{_MAGIC}|(?<=[pbf])u(?=ll|S)", "U"),
        (r"(?<=An)g", "j"),
        (r"(?<=[AEIOUWY])e(?=d$)", ""),
        (r"(?<=.)g(?=e[sd]?$|[eiy].)(?<!gg)(?<!ng)|^g(?=en)|(?<=[Aue]n)g(?=e)", "j"),
        (r"G", "g"),
        (r"c", "s"),
        (r"ng(?![aeoulr])|n(?=[kg])", "N"),
        (rf"(?<={_C})([lr])e(?=[sd]?$)(?<![lr]le)(?<!rre)", r"u\1"),
        (rf"({_V}.*(?:[pkfSCT]|[^AEIOQUW]s))ed$", r"\1t"),
        (rf"({_V}.*[^td])ed$", r"\1d"),
        (rf"({_V}.*[^szjSC])es$", r"\1s"),
        (rf"({_V}.*)e$", r"\1"),
        (r"(?<=.)y(?![aeiouAEIOUW])", "i"),
        (rf"(?<={_V})h(?!{_V})", ""),
        (r"z", "s"),
        (r"(.)\1+", r"\1"),
        (rf"(?<={_V})({_C}*)[aeio](?=[lnrm]?[sd]?$|st$|n[ts]$)", r"\1u"),
        (r"Q", "o"),
        (r"J", "y"),
    )
]

# Common words that the rules get wrong, and words with two sounds.
_IRREGULAR = """
a=u/A able=Abul above=ubuv ache=Ak aches=Aks acre=Akur aerial=erEul again=ugen/ugAn against=ugenst
aisle=Il alive=ulIv allow=ulW almost=olmOst an=an/un and=and/und anger=aNgur answer=ansur any=enE
are=ar/ur ariel=erEul as=as/us ay=I aye=I bear=bAr beard=bErd bears=bArs become=bikum been=bin/bEn
begin=bigin being=bEiN beyond=biyond blood=blud blown=blOn boatswain=bOsun bosom=bUsum both=bOT bough=bW
bow=bW/bO bowed=bWd bread=bred break=brAk breast=brest breath=breT broad=brod brother=bruTur brow=brW
build=bild built=bilt bury=berE business=bisnus busy=bisE buy=bI bye=bI calf=kaf ceres=sErEs
certain=surtun change=CAnj children=Cildrun choir=kwIr chough=Cuf climb=klIm colonel=kurnul comb=kOm
come=kum comes=kums comfort=kumfurt coming=kumiN company=kumpunE could=kUd country=kuntrE couple=kupul
cover=kuvur cow=kW curtain=kurtun dead=ded deaf=def death=deT deny=dinI devil=devul dido=dIdO do=dU
does=dus doing=dUiN done=dun dost=dust doth=duT double=dubul dove=duv dread=dred e'er=Ar em=um/em/im
enough=inuf ere=Ar err=Ar/ur even=Evun ever=evur every=evrE evil=Evul ewe=yU eye=I eyed=Id eyes=Is
famous=fAmus farewell=fArwel father=faTur/farTur favour=fAvur feather=feTur fever=fEvur finger=fiNgur
flood=flud flower=flWr flowers=flWrs folk=fOk for=for/fur forget=forget forgive=forgiv fortune=forCun
four=for friend=frend friends=frends from=frum front=frunt get=get ghost=gOst giant=jIunt gift=gift
girl=gurl give=giv given=givun gives=givs gone=gon great=grAt grown=grOn guilt=gilt half=haf have=hav
head=hed heads=heds hearken=harkun heart=hart hearts=harts heaven=hevun heavens=hevuns heavy=hevE
heir=Ar higher=hIr him=him/im holy=hOlE honest=onust honey=hunE honor=onur honour=onur hour=Wr
hourly=WrlE hours=Wrs how=hW human=hyUmun i=I idle=Idul idol=Idul instead=insted into=intU island=Ilund
islands=Ilunds isle=Il key=kE know=nO known=nOn labour=lAbur lady=lAdE laugh=laf lead=lEd/led
leather=leTur leisure=leSur liar=lIr lion=lIun lions=lIuns liquor=likur live=liv/lIv lived=livd
lives=livs/lIvs living=liviN longer=loNgur lose=lUs love=luv loved=luvd loves=luvs lower=lOur
malice=malus many=menE meant=ment measure=meSur milan=milun/milan minute=minut miranda=mirandu
money=munE month=munT most=mOst mother=muTur mountain=mWntun move=mUv moved=mUvd muscle=musul
music=myUsik my=mI nature=nACur ne'er=nAr neighbour=nAbur never=nevur noble=nObul none=nun nothing=nuTiN
now=nW obey=ObA of=uv office=ofus once=wuns one=wun only=OnlE open=Opun or=or/ur other=uTur our=Wr/ar
over=Ovur owe=O owed=Od owes=Os owest=Oust own=On pear=pAr people=pEpul plague=plAg pleasure=pleSur
plough=plW poor=por/pUr post=pOst pour=por power=pWr powers=pWrs prayer=prAr prayers=prArs
promise=promus proper=propur prospero=prospurO prove=prUv put=pUt quay=kE question=kwesCun quiet=kwIut
quoth=kwOT read=rEd/red ready=redE rough=ruf row=rO/rW said=sed says=ses secret=sEkrut service=survus
sew=sO shall=Sal shalt=Salt shoe=SU should=SUd showers=SWrs shown=SOn sign=sIn silence=sIluns
silent=sIlunt some=sum son=sun sons=suns soul=sOl souls=sOls sovereign=sovrun sow=sO/sW steak=stAk
stomach=stumuk subtle=sutul suite=swEt sure=SUr/Sor swear=swAr sweat=swet sword=sord swords=sords
tear=tAr/tEr tears=tArs/tErs than=Tan/Tun the=Tu/TE their=TAr them=Tem/Tum then=Ten/Tun there=TAr
therefore=TArfor they=TA thou=TW threat=Tret through=TrU thrown=TrOn thy=TI to=tU/tu together=tugeTur
tomb=tUm tongue=tuN tongues=tuNs touch=tuC tough=tuf tower=tWr towers=tWrs tread=tred treasure=treSur
trouble=trubul truth=trUT two=tU tyrant=tIrunt u=yU unto=untU upon=upon use=yUs used=yUsd very=verE
villain=vilun virtue=vurCU vow=vW vows=vWs was=wos/wus water=wotur waters=woturs weapon=wepun wear=wAr
weather=weTur were=wur what=wot/wut where=wAr wherefore=wArfor who=hU whole=hOl wholly=hOlE whom=hUm
whose=hUs wicked=wikud wind=wind/wInd winds=winds wolves=wUlvs woman=wUmun womb=wUm women=wimun won=wun
wonder=wundur would=wUd wound=wUnd/wWnd wow=wW y=wI ye=yE yea=yA yew=yU yolk=yOk you're=yor/yur you=yU
young=yuN your=yor/yur yours=yors youth=yUT
"""
_KNOWN = {w: tuple(s.split("/")) for w, s in (item.split("=") for item in _IRREGULAR.split())}

# An unstressed opening or ending leaves the rest to sound as it would alone.
_PREFIX = re.compile(
    r"(a|be|de|re|pre|un|for)(?=(?:[^aeiouxy]|[bcdfgpt][lr]|s[hlptw]|[cst]h|qu|tw)[aeiouy]..|way|stow)"
)
_PREFIXES = {"a": "u", "be": "bi", "de": "di", "re": "ri", "pre": "pri", "un": "un", "for": "for"}
_COMPOUND = re.compile(
    r"(some|there|where|here|my|thy|your|our|eye|every|over)(?=[^s]..|self|sel|in$|of$|on$)"
)
_SUFFIX = re.compile(r"(.{3,}[^aioul]|.{2,}[^aeiou]e)(ly|ness|less|ful|ment|dom)")
_SUFFIXES = {"ly": "lE", "ness": "nus", "less": "lus", "ful": "ful", "ment": "munt", "dom": "dum"}
_INFLECTIONS = {"s": "s", "d": "d", "ed": "d", "ing": "iN", "er": "ur", "r": "ur", "est": "ust", "y": "E"}


_CLIPPED = {
    "s": "s",
    "t": "t",
    "d": "d",
    "ld": "d",
    "ll": "l",
    "st": "st",
    "m": "m",
    "ve": "v",
    "re": "r",
    "rt": "rt",
    "er": "Ar",
}
_LETTER_NAMES = {"b": "bE", "c": "sE", "d": "dE", "m": "em", "n": "en", "p": "pE", "r": "ar", "t": "tE"}


def _by_rule(letters: str) -> str:
    if letters in _KNOWN:
        return _KNOWN[letters][0]
    for ending, tail in _INFLECTIONS.items():
        stem = letters.removesuffix(ending)
        known = _KNOWN.get(stem) or (ending == "ing" and _KNOWN.get(stem + "e"))
        if (
            known
            and len(letters) > len(stem) > 2
            and (len(ending) > 1 or ending in "sy" or stem.endswith("e"))
        ):
            return known[0] + ("ud" if tail == "d" and known[0][-1] in "td" else tail)
    if found := _SUFFIX.fullmatch(letters):
        return _by_rule(found[1]) + _SUFFIXES[found[2]]
    if found := _COMPOUND.match(letters):
        return _by_rule(found[1]) + _by_rule(letters[found.end() :])
    if found := _PREFIX.match(letters):
        return _PREFIXES[found[1]] + _by_rule(letters[found.end() :])
    for pattern, replacement in _RULES:
        letters = pattern.sub(replacement, letters)
    return letters


@lru_cache(maxsize=20_000)
def sound(word: str) -> tuple[str, ...]:
    """The likely sounds of a lower-case word, which may hold apostrophes."""
    if word in _KNOWN:
        return _KNOWN[word]
    stem, _, ending = word.partition("'")
    if ending == "d" and len(stem) > 2 and stem not in {"you", "she", "they", "who"}:
        return sound(stem + "ed")
    if stem == "o" and ending.startswith("er"):
        return ("or" + _by_rule(ending[2:]),)
    if ending in _CLIPPED:
        return tuple(head + _CLIPPED[ending] for head in sound(stem))
    letters = word.replace("'", "")
    if word.isalpha() and len(word) <= 3 and all(letter in _LETTER_NAMES for letter in word):
        # Dictation writes "sea, be" as "CB".
        return _by_rule(word), "".join(_LETTER_NAMES[letter] for letter in word)
    return (_by_rule(letters),)


_DOUBLED = re.compile(r"(.)\1")


def run_together(sounds: tuple[str, ...]) -> str:
    """Words in running speech, where a sound that ends one and opens the next is heard once."""
    return _DOUBLED.sub(r"\1", "".join(sounds))
