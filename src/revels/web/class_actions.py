"""A teacher's actions on pupils and their words. They share the route of the actions on tables."""

from typing import Annotated, Literal

from pydantic import Field

from revels.classes import moderation
from revels.classes.classroom import Classroom
from revels.classes.erasing import erase_pupil
from revels.classes.pupils import Pupils
from revels.games.contract import Model
from revels.players import PlayerService
from revels.tables.model.actions import Name
from revels.tables.runtime.service import TableService


class RemovePupil(Model):
    """Their code, tokens and devices stop working. Their work stays."""

    do: Literal["remove"]
    pupil: str


class ErasePupil(Model):
    do: Literal["erase"]
    pupil: str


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
)


async def carry_out(
    service: TableService, players: PlayerService, group: Classroom, teacher: str, action: PupilAction
) -> None:
    pupils = Pupils(service, players, group)
    moderator = moderation.Moderator(service, group, await service.store.players.name(teacher))
    match action:
        case RemovePupil():
            await pupils.remove(action.pupil)
        case ErasePupil():
            await pupils.remove(action.pupil)
            await erase_pupil(service, group, (await pupils.roster()).pupil(action.pupil))
        case ReplaceCode():
            await pupils.replace_code(action.pupil)
        case PauseRoom():
            await moderation.pause(service, group, paused=action.paused)
        case MutePupil():
            await moderator.mute(action.pupil, muted=action.muted)
        case RenamePupil():
            await moderator.rename(action.pupil, action.name)
        case HideWords():
            await moderator.hide(action.game, action.remark)
        case CloseReport():
            await moderator.close_reports(lambda report: report.id == action.report)
        case AllowTalk():
            await moderator.allow_talk(allowed=action.allowed)
