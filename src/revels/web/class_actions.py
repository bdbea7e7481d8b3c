"""A teacher's actions on pupils and their words. They share the route of the actions on tables."""

from typing import Literal

from revels.classes import moderation
from revels.classes.classroom import Classroom
from revels.classes.erasing import erase_pupil
from revels.classes.pupils import Pupils
from revels.games.contract import Model
from revels.players import PlayerService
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


PupilAction = RemovePupil | ErasePupil | ReplaceCode | PauseRoom


async def carry_out(
    service: TableService, players: PlayerService, group: Classroom, action: PupilAction
) -> None:
    pupils = Pupils(service, players, group)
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
