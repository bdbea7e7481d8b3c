import io
from html.parser import HTMLParser

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from screenplain.parsers import fountain
from screenplain.types import Action, Dialog, PageBreak, Section, Slug

from revels.games.exiles import GAME
from revels.records.playscript import written as write
from tests.games.exiles.troupe import Troupe, bundled

AWKWARD = [
    "# Not a heading",
    "*stars* and **more** and \\*this\\*",
    "<script>alert('x')</script> &amp; <b>",
    "I AM SHOUTING",
    "INT. A SHIP - DAY",
    "CUT TO:",
    "/* not a boneyard */",
    "[[not a note]] [nor](a.link) ![or](this)",
    "_under_ snake_case_name",
    "(not a parenthetical)",
    "> centred <",
    "===",
    "1. First\n- second\n\n\n---\n| a | b |\n|---|---|",
    "~a song\n@Nobody\n.FORCED\n!action\n= synopsis",
    "`code` ~~gone~~ $x$ trailing\\",
    "Caret ^",
    "🎭 “שלום” 嵐",
]
MARKS = st.lists(
    st.sampled_from([*"#*_\\[]()<>!@.~^=-+|`&/:1aA \n", "[[", "]]", "/*", "*/"]), min_size=1
).map("".join)


def saying(words):
    """A play with these words in every place that takes a player's."""
    play, name = Troupe(), words[:80]
    play.do("ann", "rewrite", name=name, loyalty=name, legacy=name, token=name)
    play.do("ann", "title", text=name)
    play.do("ben", "open", text=words)
    play.do("ann", "enter")
    play.do("ben", "speak", text=words, to="ann")
    play.do("ann", "aside", text=words)
    play.do("ann", "direct", text=words)
    play.ann_pays(1)
    return play.state, {"ben": " ".join(name.split())}, play.moves[-5].text


def bare(text):
    return "".join(str(text).replace("\u2060", "").split())


def playscript(state, format, players=None):
    return write(GAME.playscript(state, players or {}), format)


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        if tag != "br":
            self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def from_markdown(state, players):
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return Read(reader.render(playscript(state, "md", players)))


def from_fountain(state, players=None):
    return fountain.parse(io.StringIO(playscript(state, "fountain", players)))


def with_awkward_examples(test):
    for words in AWKWARD:
        test = example(words)(test)
    return settings(max_examples=40)(given(MARKS.filter(str.strip))(test))


@with_awkward_examples
def test_e17_words_stay_text_in_markdown(words):
    state, players, kept = saying(words)
    read = from_markdown(state, players)
    assert read.tags == from_markdown(*saying("Plain")[:2]).tags
    assert bare(read.text).count(bare(kept)) >= 4


@with_awkward_examples
def test_e17_words_stay_text_in_fountain(words):
    state, players, kept = saying(words)
    script = from_fountain(state, players)
    assert [type(part) for part in script] == [type(part) for part in from_fountain(*saying("Plain")[:2])]
    speech, aside = (part for part in script if isinstance(part, Dialog))
    assert [(bracketed, bare(line)) for bracketed, line in speech.blocks[1:]] == [
        (False, bare(line)) for line in kept.split("\n")
    ]
    assert bare(aside.character) == bare(state.heroes["ann"].name.upper())
    actions = [bare("".join(map(str, part.lines))) for part in script if isinstance(part, Action)]
    assert actions.count(bare(kept)) >= 2


@pytest.mark.parametrize("words", AWKWARD)
def test_e17_words_stay_text_on_the_page(words):
    state, players, kept = saying(words)
    read = Read(playscript(state, "html", players))
    assert set(read.tags) == set(Read(playscript(saying("Plain")[0], "html", {"ben": "Plain"})).tags)
    assert bare(read.text).count(bare(kept)) >= 4


def test_fountain_has_the_plays_title_acts_scenes_and_speeches():
    script = from_fountain(bundled().state, {"lucan": "Ben"})
    assert script.title_page["Title"] == ["The Wrecker’s Daughter"]
    assert script.title_page["Authors"] == ["Ben"]
    assert [str(part.text) for part in script if isinstance(part, Section)] == [
        *(
            "Dramatis Personae",
            "Act I",
            "Act II",
            "Act III",
            "Act IV",
            "Act V",
            "Epilogue",
            "The Curtain Call",
        )
    ]
    assert [str(part.line) for part in script if isinstance(part, Slug)][-1] == "ACT V, SCENE 2"
    assert {type(part) for part in script} == {Section, Slug, Action, Dialog, PageBreak}
    assert {"OLD GULL", "DUKE ORSINO", "LUCAN"} < {
        str(part.character) for part in script if isinstance(part, Dialog)
    }


@pytest.mark.parametrize("format", ["html", "md", "fountain"])
def test_conflicts_oaths_and_prices_are_stage_directions_and_bookkeeping_is_left_out(format):
    text = playscript(bundled().state, format)
    for expected in (
        "Captain Oriana squares up to Doctor Crake.",
        "the Loyalty (“My crew, down to the cabin boy”) is betrayed.",
        "Captain Oriana and Duke Orsino must believe it.",
        "Enter Lucan, Captain Oriana and Duke Orsino.",
        "Mother Hesper dies.",
    ):
        assert expected in text
    assert "4 against" not in text
    assert "He owed money" not in text
    assert "cast away" not in text


@pytest.mark.parametrize("format", ["html", "md", "fountain"])
def test_a_play_can_be_printed_at_any_point(format):
    for state in bundled().states()[:146:5]:
        assert "to be continued" in playscript(state, format).lower()
