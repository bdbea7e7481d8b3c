"""What is wrong with, or unmarked in, the pinned source file. Numbers are its rows."""

from revels.play.text import Character


def _rows(*ranges: tuple[int, int]) -> frozenset[int]:
    return frozenset(row for first, last in ranges for row in range(first, last + 1))


# Misprinted words: (as printed, as corrected). Many players learn from this very text, so the
# referee also takes the misprint as an edition's variant.
MISPRINTS: dict[int, tuple[str, str]] = {
    364: ("The King", "This King"),
    1546: ("me thinks", "methinks"),
    1607: ("persuade", "persuaded"),
    1611: ("And he", "As he"),
    1839: ("lazy", "lay"),
    1908: ("afore will", "afore, it will"),
    2180: ("fun", "full"),
    2393: ("bead", "head"),
    2430: ("bearing", "hearing"),
    2951: ("but vain", "but in vain"),
    2974: ("upon", "on"),
    2988: ("Harmoniously", "Harmonious"),
    3056: ("Ye all", "Yea, all"),
    3061: ("my, brain", "my old brain"),
    3094: ("fun", "full"),
    3205: ("fool I what", "fool! what"),
    3253: ("Silver I there", "Silver! there"),
    3325: ("'gaitist", "'gainst"),
    3384: ("you", "thou"),
    3388: ("fort", "for't"),
    3442: ("best", "be'st"),
    3614: ("god", "gods"),
    3754: ("darkness!", "darkness I"),
}

# Punctuation, capitals and markup: (as printed, as corrected).
PUNCTUATION: dict[int, tuple[str, str]] = {
    414: ("smile.", "smile,"),
    816: ("and", "And"),
    1248: ("report", "report."),
    1270: ("AEneas", "Aeneas"),
    1727: ("GONZALO 's", "GONZALO's"),
    1803: ("urchin--shows", "urchin-shows"),
    1898: ("that. if", "that. If"),
    1990: ("ashore. man", "ashore, man"),
    1998: ("Stephano. hast", "Stephano, hast"),
    2018: ("contents swear", "contents: swear"),
    2032: ("when 's", "when's"),
    2060: ("Poor", "poor"),
    2101: ("PROSPERO'S Cell", "PROSPERO'S cell"),
    2163: (";'tis", "; 'tis"),
    2209: ("log--man", "log-man"),
    2349: ("will I kneel", "will I: kneel"),
    2377: ("it. if", "it. If"),
    2459: ("withal", "withal."),
    2471: ("warrant.", "warrant,"),
    2626: ("& c.", "&c."),
    2709: (" & c.", ", &c."),
    2804: ("test here", "test: here"),
    2831: ("suggestion.", "suggestion"),
    2908: ("broom -groves", "broom-groves"),
    3073: ("thought I", "thought. I"),
    3128: ("& c", "&c."),
    3369: ("FRANCISCO they", "FRANCISCO: they"),
    3397: ("me Ariel", "me. Ariel"),
    3405: ("sucks. there", "sucks, there"),
    3555: ("it, fair", "it fair"),
    3559: ("Island", "island"),
}

# Rows that are of the wrong kind, each rewritten as one or more rows in the file's own markup.
REWRITTEN: dict[int, tuple[str, ...]] = {
    139: ("_A confused noise within_", "**Voices**"),
    159: ("### SCENE II. The island. Before PROSPERO'S cell.",),
    825: ("**ARIEL**", "_Sings_"),
    834: ("_Burthen, dispersedly, within_", "Bow-wow."),
    838: ("_Burthen_", "Bow-wow."),
    856: ("**ARIEL**",),
    865: ("_Burthen_", "Ding-dong."),
    3404: ("**ARIEL**",),
    3849: ("### EPILOGUE",),
    3850: ("**PROSPERO**",),
}

# Cries that the file prints inside a stage direction.
CRIES = _rows((140, 142))

# Refrains and cries that some editions print as directions: a player may say them or not.
OPTIONAL = CRIES | {834, 838, 842, 865}

# Verse lines that wrap: each of these rows finishes the one before.
RUN_OVER = frozenset({791, 1371, 1970, 2596, 2641, 3099})

SONGS = _rows(
    (826, 842),
    (857, 867),
    (1729, 1734),
    (1857, 1858),
    (1866, 1874),
    (2079, 2079),
    (2085, 2090),
    (2508, 2510),
    (2971, 2984),
    (3405, 3411),
)

# These two speak nothing but prose when they are not singing.
PROSE_SPEAKERS = frozenset({"stephano", "trinculo"})
PROSE = _rows(
    (12, 121),
    (140, 142),
    (153, 156),
    (1106, 1119),
    (1126, 1329),
    (1430, 1434),
    (1445, 1448),
    (1455, 1505),
    (1880, 1915),
    (1983, 1984),
    (2091, 2092),
    (2331, 2363),
)

# Speeches that other editions give to another of the four (R2).
ALSO_GIVEN_TO: dict[int, Character] = dict.fromkeys(_rows((782, 794)), "miranda")
