"""How a word sounds, by rules of English spelling, and how far apart two sounds are.

A sound is written one letter to a phoneme. Vowels: a cat, A day, e bed, E see, i sit, I eye,
o hot or law, O go, u cup or any weak vowel, U too or put, W now, Y boy. Consonants are
themselves, with C church, S ship, T thin or this, N sing.
"""

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

_C = "[bcdfghjklmnpqrstvwxzCSTN]"
_V = "[aeiouyAEIOUWY]"
# The silent e that lengthens the vowel before it, with the endings that it may carry.
_MAGIC = r"(?=(?:[bcdfgklmnpstvz]|T)(?:e(?:s|d|st|ly|ful|less|ment|ness)?$|ings?$)|[bdfgkpt]le)"
# No vowel earlier in the word: the syllable is probably stressed.
_FIRST = rf"^({_C}*|y)"

_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^[kgp]n", "n"),
        (r"^wr", "r"),
        (r"^ps", "s"),
        (r"^rh", "r"),
        (r"^wh", "w"),
        (r"^x", "z"),
        (r"m[bn](?=s?$|ed$)", "m"),
        (r"(?<=[aeiou])bt", "t"),
        (r"st(?=le|en$|ens$|ened$)", "ss"),
        (r"ph", "f"),
        (r"t?ch(?=r)|(?<=s)ch", "k"),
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
        (r"gue(?=s?$)|gu(?=[aeiy])", "G"),
        (r"eigh|aigh|[ae]ig(?=n)", "A"),
        (r"igh|ig(?=n(?:s|ed)?$)", "I"),
        (r"[ao]ugh(?=t)", "o"),
        (r"ough", "O"),
        (r"gh", "G"),
        (r"(?<=w)or(?=[dklmrsT])", "ur"),
        (r"(?<=w)ar(?![ey])", "or"),
        (r"(?<=w)a(?=[tnsSCd](?!e$))", "o"),
        (r"al(?=k)|al(?=m)", "o"),
        (r"a(?=ll(?:s|ed|ing|en)?$|l[tdsrw])", "o"),
        (r"ear(?=[lnTCd])", "ur"),
        (r"(?:ai|ay|ei)re?|are(?=[sd]?$)", "er"),
        (r"(?:ea|ee|ie)re?|ere(?=[sd]?$)", "Er"),
        (r"(?:oa|oo)re?|ore(?=[sd]?$)|our(?=[tsTnc])(?!s$)", "or"),
        (r"[iy]re(?=[sd]?$)", "Ir"),
        (r"ure(?=[sd]?$)", "Ur"),
        (rf"({_V}{_C}+)our", r"\1ur"),
        (r"[eiy]r(?![aeiouyr])", "ur"),
        (r"ous$", "us"),
        (r"ow(?=s?$|ed$|ing|er$)", "O"),
        (r"ou|ow", "W"),
        (r"oi|oy", "Y"),
        (r"oa|oe(?=[sd]?$)", "O"),
        (r"oo|eau|ew|eu|ue(?=[sd]?$)|ui(?=[tcs])", "U"),
        (r"au|aw(?![aeio])|awe$", "o"),
        (rf"({_V}{_C}+)(?:ey|ie|y)(?=[sd]?$)", r"\1E"),
        (r"ai|ay|ey|ei(?=[nl])", "A"),
        (rf"{_FIRST}(?:ie|ye|uy|y)(?=[sd]?$|ing$|est$)", r"\1I"),
        (r"ee|ea|ie|ei", "E"),
        (rf"{_FIRST}e$", r"\1E"),
        (r"i(?=nds?$|ld)", "I"),
        (r"o(?=l[dtl](?![aeiouy])|h?$)h?", "O"),
        (rf"a(?:{_MAGIC}|(?=nge|ste$|Son))", "A"),
        (rf"{_FIRST}e{_MAGIC}", r"\1E"),
        (rf"[iy]{_MAGIC}", "I"),
        (rf"o{_MAGIC}", "O"),
        (rf"u{_MAGIC}|(?<=[pbf])u(?=ll|S)", "U"),
        (r"(?<=.)g(?=e[sd]?$|[eiy].)(?<!gg)(?<!ng)|^g(?=en)|(?<=[Aue]n)g(?=e)", "j"),
        (r"G", "g"),
        (r"c", "s"),
        (r"ng(?![aeioulr])|n(?=k)", "N"),
        (rf"(?<={_C})([lr])e(?=[sd]?$)(?<![lr]le)(?<!rre)", r"u\1"),
        (rf"({_V}.*[pkfsSCT])ed$", r"\1t"),
        (rf"({_V}.*[^td])ed$", r"\1d"),
        (rf"({_V}.*[^szjSC])es$", r"\1s"),
        (rf"({_V}.*)e$", r"\1"),
        (r"(?<=.)y(?![aeiouAEIOUW])", "i"),
        (rf"(?<={_V})h(?!{_V})", ""),
        (r"z$", "s"),
        (r"(.)\1+", r"\1"),
        (rf"(?<={_V})({_C}+)[aeio]", r"\1u"),
    )
]

# Common words that the rules get wrong, and words with two sounds.
_IRREGULAR = """
a=u/A the=Tu/TE i=I eye=I eyes=Is eyed=Id ay=I aye=I of=uv to=tU/tu two=tU do=dU who=hU whom=hUm
whose=hUs you=yU your=yor/yur yours=yors ewe=yU yew=yU use=yUs used=yUsd youth=yUT one=wun won=wun
once=wuns none=nun done=dun son=sun sons=suns some=sum come=kum comes=kums coming=kumiN love=luv
loves=luvs loved=luvd above=ubuv dove=duv does=dus dost=dust doth=duT month=munT tongue=tuN
tongues=tuNs other=uTur mother=muTur brother=bruTur nothing=nuTiN money=munE honey=hunE front=frunt
blood=blud flood=flud touch=tuC young=yuN rough=ruf enough=inuf tough=tuf laugh=laf chough=Cuf
trouble=trubul double=dubul country=kuntrE couple=kupul have=hav give=giv gives=givs given=givun
live=liv/lIv lives=livs/lIvs lived=livd living=liviN gone=gon move=mUv moved=mUvd prove=prUv lose=lUs
shoe=SU are=ar/ur were=wur there=Ter their=Ter where=wer ere=er heir=er bear=ber bears=bers wear=wer
swear=swer tear=ter/tEr tears=ters/tErs pear=per heart=hart hearts=harts hearken=harkun beard=bErd
great=grAt break=brAk steak=stAk yea=yA head=hed heads=heds dead=ded dread=dred tread=tred bread=bred
lead=lEd/led read=rEd/red death=deT breath=breT breast=brest sweat=swet threat=tret deaf=def
heaven=hevun heavens=hevuns heavy=hevE ready=redE weather=weTur leather=leTur feather=feTur meant=ment
pleasure=pleSur measure=meSur weapon=wepun instead=insted said=sed says=ses again=ugen/ugAn
against=ugenst any=enE many=menE been=bin/bEn friend=frend friends=frends busy=bisE business=bisnus
bury=berE women=wimun woman=wUmun was=wos/wus what=wot/wut would=wUd could=kUd should=SUd put=pUt
wolves=wUlvs through=TrU bough=bW plough=plW thou=TW now=nW how=hW cow=kW vow=vW vows=vWs brow=brW
bow=bW/bO bowed=bWd sow=sO/sW row=rO/rW allow=ulW wow=wW power=pWr powers=pWrs flower=flWr
flowers=flWrs tower=tWr towers=tWrs showers=SWrs hour=Wr hours=Wrs our=Wr/ar hourly=WrlE own=On
known=nOn grown=grOn blown=blOn shown=SOn thrown=TrOn owe=O owed=Od owes=Os sew=sO soul=sOl souls=sOls
four=for pour=por poor=por/pUr sure=SUr/Sor whole=hOl wholly=hOlE holy=hOlE both=bOT most=mOst
almost=olmOst post=pOst ghost=gOst only=OnlE over=Ovur open=Opun noble=nObul honour=onur honor=onur
honest=onust isle=Il aisle=Il island=Ilund islands=Ilunds sword=sord swords=sords answer=ansur half=haf
calf=kaf key=kE quay=kE people=pEpul even=Evun evil=Evul being=bEiN wind=wind/wInd winds=winds
water=wotur waters=woturs father=faTur/farTur lady=lAdE nature=nACur ache=Ak aches=Aks choir=kwIr
get=get girl=gurl gift=gift begin=bigin forgive=forgiv forget=forget together=tugeTur giant=jIunt
quiet=kwIut lion=lIun lions=lIuns liar=lIr higher=hIr tyrant=tIrunt silence=sIluns silent=sIlunt
idle=Idul idol=Idul climb=klIm sign=sIn prayer=prer prayers=prers they=TA for=for/fur or=or/ur
an=an/un and=and/und as=as/us than=Tan/Tun then=Ten/Tun from=frum boatswain=bOsun colonel=kurnul
suite=swEt guilt=gilt build=bild built=bilt buy=bI bye=bI deny=dinI ariel=erEul aerial=erEul
miranda=mirandu prospero=prospurO milan=milun/milan human=hyUmun music=myUsik wound=wUnd/wWnd
"""
_KNOWN = {w: tuple(s.split("/")) for w, s in (item.split("=") for item in _IRREGULAR.split())}

# Each phoneme spelt out as features, so that plain edit distance weighs a change by how much
# of the sound it alters: t to d costs 1, t to k 2, and t to m or to nothing 3.
_FEATURES = str.maketrans(
    dict(
        item.split("=")
        for item in (  # noqa: SIM905
            "p=!1p b=!1b t=!2t d=!2d k=!3k g=!3g f=~1f v=~1v T=~1T s=~4s z=~4s S=~4S C=~5C j=~5j "
            "m=#6m n=#6n N=#6N l=%l r=%r w=w y=y h=h "
            "a=<a e=<e A=<A i=>i E=>E I=<I o=(o O=(O u=(u U=)U W=(W Y=(Y"
        ).split()
    )
)


def _by_rule(letters: str) -> str:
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
    if ending in {"s", "t", "d", "ld", "ll", "st", "m", "ve", "re", "rt"}:
        tail = {"ll": "l", "ld": "d", "ve": "v", "re": "r"}.get(ending, ending)
        return tuple(head + tail for head in sound(stem))
    if stem == "o" and ending.startswith("er"):
        return ("or" + _by_rule(ending[2:]),)
    letters = word.replace("'", "")
    return {"eer": ("er",), "neer": ("ner",)}.get(letters) or (_by_rule(letters),)


_DOUBLED = re.compile(r"(.)\1")


@lru_cache(maxsize=50_000)
def features(phonemes: str) -> str:
    """A sound in the form that `distance` takes. A sound said twice running is heard once."""
    return _DOUBLED.sub(r"\1", phonemes).translate(_FEATURES)


distance = Levenshtein.distance
