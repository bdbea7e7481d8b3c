"""A teacher's actions on pupils and their words. They share the route of the actions on tables."""

from typing import Annotated, Literal

from pydantic import Field

from revels.classes import enrolment
from revels.classes.classroom import Classroom
from revels.classes.moderation import Moderator
from revels.classes.teaching import Teaching
from revels.games.contract import Model
from revels.tables.model.actions import Name
from revels.tables.runtime.transaction import Transaction


class RemovePupil(Model):
    """Their code, tokens and devices stop working. Their work stays."""

    do: Literal["remove"]
    pupil: str


class ErasePupil(Model):
    do: Literal["erase"]
    pupil: str
    words: Annotated[bool, Field(description="Strike what they wrote in games, too.")] = False


class ReplaceCode(Model):
    """Signs out whoever used the old code. It also lets a removed pupil back in."""

    do: Literal["code"]
    pupil: str


class PauseRoom(Model):
    do: Literal["pause"]
    paused: bool


class MutePupil(Model):
    do: Literal["mute"]
    pupil: str
    muted: bool = True


class RenamePupil(Model):
    do: Literal["rename"]
    pupil: str
    name: Name


class HideWords(Model):
    do: Literal["hide"]
    game: Annotated[str, Field(description="The id of the table at which they stand.")]
    remark: str


class CloseReport(Model):
    do: Literal["close_report"]
    report: str


class AllowTalk(Model):
    do: Literal["talk"]
    allowed: bool


class AllowWriter(Model):
    """Whether the host's language model words the bots' speeches."""

    do: Literal["writer"]
    allowed: bool


class OpenEnrolment(Model):
    """While it is open, whoever sits down at one of the class's tables becomes a pupil."""

    do: Literal["enrol"]
    open: bool


PupilAction = (
    RemovePupil
    | ErasePupil
    | ReplaceCode
    | PauseRoom
    | MutePupil
    | RenamePupil
    | HideWords
    | CloseReport
    | AllowTalk
    | AllowWriter
    | OpenEnrolment
)


def carry_out(tx: Transaction, room: Classroom, teacher: str | None, action: PupilAction) -> None:
    """`teacher` is the caller's name."""
    moderator = Moderator(tx, room, teacher)
    match action:
        case RemovePupil():
            enrolment.remove(tx, room, room.roster.pupil(action.pupil))
        case ErasePupil():
            enrolment.erase(tx, room, room.roster.pupil(action.pupil), words=action.words)
        case ReplaceCode():
            enrolment.replace_code(tx, room.roster.pupil(action.pupil))
        case PauseRoom():
            Teaching(tx, room).pause(paused=action.paused)
        case MutePupil():
            enrolment.mute(tx, room.roster.pupil(action.pupil), muted=action.muted)
        case RenamePupil():
            moderator.rename(room.roster.pupil(action.pupil), action.name)
        case HideWords():
            moderator.hide(action.game, action.remark)
        case CloseReport():
            moderator.close_reports(action.report)
        case AllowTalk():
            room.save(talk=action.allowed)
        case AllowWriter():
            room.save(writer=action.allowed)
        case OpenEnrolment():
            room.save(enrolling=action.open)
