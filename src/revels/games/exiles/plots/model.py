"""The parts of a plot. Each passage holds its conditions and its effects beside its words."""

from collections.abc import Iterator, Mapping, Set
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt

from revels.games.contract import Model
from revels.games.exiles.subjects import Subject

Side = Literal["duke", "amanda"]
SIDES: tuple[Side, Side] = ("duke", "amanda")
"""In the order of their places in the cast."""
HERO = "hero"
"""As a speaker, any bot's hero."""
Path = tuple[str | int, ...]
"""Where something is in a plot's file, such as ("scenes", 2, "speeches", 0)."""


def _lines(text: str) -> str:
    return "\n".join(line.strip() for line in text.replace(" / ", "\n").strip().split("\n"))


def _infinitive(text: str) -> str:
    if not text.startswith("To "):
        raise ValueError("it must begin with “To ”, so that a hero can say “I fought to …”")
    return text


_ONE_OR_MORE = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else (value,))
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,29}$")]
Names = Annotated[tuple[Name, ...], _ONE_OR_MORE]
ActNumber = Annotated[StrictInt, Field(ge=1, le=5)]
Acts = Annotated[tuple[ActNumber, ...], _ONE_OR_MORE]
Words = Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(_lines)]
Sentence = Annotated[str, Field(min_length=1, max_length=200)]


class Conditional(Model):
    when: dict[Name, Names] = Field(default={})
    """Each of these facts has one of these values."""
    after: Names = ()
    """Marks that have been made: replies given, speeches made and secrets told."""
    unless: Names = ()

    def holds(self, facts: Mapping[str, str], marks: Set[str]) -> bool:
        return (
            all(facts[fact] in values for fact, values in self.when.items())
            and all(mark in marks for mark in self.after)
            and marks.isdisjoint(self.unless)
        )


class Passage(Conditional):
    id: Name | None = None
    sets: dict[Name, Name] = Field(default={})
    tells: Names = ()
    """Secrets that everyone then knows."""


class Fact(Model):
    values: Annotated[dict[Name, Sentence], Field(min_length=1)]
    """The first is true at the start."""
    ask: Sentence
    ask_of: dict[Name, Sentence] = Field(default={})
    """The question as it is put to a character whom `ask` names."""
    secret: StrictBool = False
    knows: Names = ()
    """The characters who know a secret before it is told."""

    @property
    def start(self) -> str:
        return next(iter(self.values))


class Chorus(Passage):
    act: ActNumber
    says: Words


class Question(Conditional):
    act: ActNumber
    says: Sentence


class Reply(Passage):
    text: Sentence
    answer: Words


class Speech(Passage):
    who: Name
    says: Words
    replies: Annotated[tuple[Reply, ...], Field(max_length=4)] = ()
    optional: StrictBool = False
    """A short play leaves it out."""


class Scene(Conditional):
    act: ActNumber
    where: Sentence
    speeches: tuple[Speech, ...] = ()
    quarrel: Name | None = None
    """The fact that the bots fight over, after the speeches."""
    aftermath: tuple[Speech, ...] = ()


class Stake(Conditional):
    id: Name
    act: Acts
    text: Annotated[Sentence, AfterValidator(_infinitive)]
    sets: Annotated[dict[Name, Name], Field(min_length=1, max_length=1)]
    won: Words
    side: Side | None = None
    """Whose bots plead for it. In a quarrel, a stake without a side is the bargain."""
    plea: Words | None = None
    reply: Sentence | None = None
    """What a player says to choose it."""
    welcome: Words | None = None
    retort: Words | None = None

    @property
    def fact(self) -> str:
        return next(iter(self.sets))

    @property
    def value(self) -> str:
        return self.sets[self.fact]

    @property
    def aim(self) -> str:
        """`text`, to go inside a sentence."""
        return f"t{self.text[1:]}"


class Answer(Passage):
    about: Name
    who: Names
    act: Acts = (1, 2, 3, 4, 5)
    says: Words
    found: Words | None = None
    """This makes it a lie: what the liar says once the secret is out."""


class Ending(Conditional):
    title: Sentence
    ruler: Side
    speech: Words | None = None
    """The ruler's, once crowned."""
    says: Words


class Coda(Conditional):
    says: Words


class Plot(Model):
    title: Sentence
    subjects: tuple[Subject, ...] = ()
    """Those that it cannot be played without."""
    premise: Words
    secret: Words
    turn: Words
    crisis: Words
    duke: Words
    """What he wants."""
    amanda: Words
    islanders: dict[Name, Annotated[str, Field(min_length=1, max_length=80)]] = Field(default={})
    facts: dict[Name, Fact] = Field(default={}, max_length=12)
    chorus: tuple[Chorus, ...] = ()
    questions: tuple[Question, ...] = ()
    scenes: tuple[Scene, ...] = ()
    stakes: tuple[Stake, ...] = ()
    answers: tuple[Answer, ...] = ()
    endings: tuple[Ending, ...] = ()
    codas: tuple[Coda, ...] = ()

    def __repr__(self) -> str:
        return f"Plot({self.title!r})"

    def parts(self) -> Iterator[tuple[Path, Conditional, tuple[int, ...]]]:
        """All that has conditions, with its place and the acts in which it may come. 6 is the curtain."""
        for kind in ("chorus", "questions", "scenes", "stakes", "answers", "endings", "codas"):
            for number, part in enumerate(getattr(self, kind)):
                acts = getattr(part, "act", 6)
                acts = (acts,) if isinstance(acts, int) else acts
                yield (kind, number), part, acts
                for group in ("speeches", "aftermath") if isinstance(part, Scene) else ():
                    for place, speech in enumerate(getattr(part, group)):
                        yield (kind, number, group, place), speech, acts
                        for choice, reply in enumerate(speech.replies):
                            yield (kind, number, group, place, "replies", choice), reply, acts

    @cached_property
    def named(self) -> dict[str, Passage | Stake]:
        """By the name that a move gives it."""
        return {
            part.id or ".".join(map(str, path)): part
            for path, part, _ in self.parts()
            if isinstance(part, Passage | Stake)
        }

    @cached_property
    def _names(self) -> dict[int, str]:
        return {id(part): name for name, part in self.named.items()}

    def name_of(self, part: Passage | Stake) -> str:
        """Its `id`, or else its place in the file."""
        return self._names[id(part)]

    @cached_property
    def first_acts(self) -> dict[tuple[str, str], int]:
        """For each fact and value, the first act in which the plot can make it true."""
        found = {(name, fact.start): 1 for name, fact in self.facts.items()}
        for _, part, acts in self.parts():
            for setting in getattr(part, "sets", {}).items():
                found[setting] = min((found.get(setting, 5), *acts))
        return found

    @property
    def full(self) -> bool:
        """Whether it is deep enough to be drawn."""
        changing = sum(len(fact.values) > 1 for fact in self.facts.values())
        quarrels = {scene.act for scene in self.scenes if scene.quarrel}
        return changing >= 5 and len(self.endings) >= 4 and len(quarrels) == 5
