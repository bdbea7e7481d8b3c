"""Events that take words or a name off a table. The earlier entries of its log are rewritten with each."""

import re
from collections.abc import Set
from dataclasses import replace
from functools import reduce
from typing import Literal

from revels.games.contract import Model
from revels.tables.model.events import Said
from revels.tables.model.seats import Seat
from revels.tables.model.shapes import TalkLine
from revels.tables.model.table import Table, Utterance, Vote

ERASED_NAME = "Someone"
ERASED_LINE = "This was erased at a player’s request."
HIDDEN_LINE = "The teacher has hidden a remark."


class Forgotten(Model):
    """A player has had their name and talk erased."""

    event: Literal["forgotten"] = "forgotten"
    members: tuple[str, ...]
    lines: tuple[int, ...]

    def fold(self, table: Table) -> Table:
        played = (
            each._replace(name=ERASED_NAME) if each.member in self.members else each for each in table.played
        )
        talk = (
            Utterance(Said(id=said.line["id"], text=ERASED_LINE).line(), None, None)
            if said.line["id"] in self.lines
            else said
            for said in table.talk
        )
        return table.but(played=tuple(played), talk=tuple(talk), revision=table.revision + 1)


class TalkHidden(Model):
    """By a teacher."""

    event: Literal["talk_hidden"] = "talk_hidden"
    line: int

    def fold(self, table: Table) -> Table:
        notice = Utterance(Said(id=self.line, text=HIDDEN_LINE).line(), None, None)
        talk = tuple(notice if said.line["id"] == self.line else said for said in table.talk)
        return table.but(talk=talk, revision=table.revision + 1)


class WordsHidden(Model):
    """In a game that has no script to strike them from."""

    event: Literal["words_hidden"] = "words_hidden"
    line: int

    def fold(self, table: Table) -> Table:
        changed = table.game.without_words(table.moves, self.line)
        moves = tuple(changed.get(index, move) for index, move in enumerate(table.moves))
        state = reduce(table.game.apply, moves, table.game.begin(table.header))
        return table.but(state=state, moves=moves, revision=table.revision + 1)


def with_name(text: str, old: Set[str], name: str) -> str:
    """One of the table's own sentences, with `name` in place of any of the `old` ones."""
    either = "|".join(map(re.escape, sorted(old, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w| \(\d+\))", lambda _: name, text) if old else text


class Renamed(Model):
    event: Literal["renamed"] = "renamed"
    member: str
    name: str

    def seat(self, seat: Seat) -> Seat:
        if seat.member != self.member:
            return seat
        if seat.name is None:
            former = seat.former and seat.former.model_copy(update={"name": self.name})
            return seat.model_copy(update={"former": former})
        return seat.model_copy(update={"name": self.name})

    def fold(self, table: Table) -> Table:
        old = table.names_of(self.member)
        own = {seat.id for seat in table.seats if seat.member == self.member}

        def line(said: Utterance) -> TalkLine:
            if said.by == self.member:
                return {**said.line, "name": self.name}
            if self.member in (said.about or ()):
                return {**said.line, "text": with_name(said.line["text"], old, self.name)}
            return said.line

        def worded(vote: Vote) -> Vote:
            question = vote.question
            if question.kind == "game" or own.isdisjoint((question.proposer, question.subject)):
                return vote
            text = with_name(question.text, old, self.name)
            return replace(vote, question=question.model_copy(update={"text": text}))

        return table.seated(tuple(map(self.seat, table.seats))).but(
            played=tuple(p._replace(name=self.name) if p.member == self.member else p for p in table.played),
            talk=tuple(said._replace(line=line(said)) for said in table.talk),
            votes=tuple(map(worded, table.votes)),
            revision=table.revision + 1,
        )
