"""A lesson's page for the projector."""

from fastapi import Request
from fastapi.responses import HTMLResponse

from revels.classes.answers import Answer, in_lesson, lines_met
from revels.classes.classroom import Classroom
from revels.classes.gradebook import scores_in
from revels.classes.lesson import LEAST_LINES, Lesson
from revels.classes.projector import LessonStanding, MissedLine, most_missed, standings
from revels.games.registry import game_named
from revels.tables.model.summary import Summary
from revels.tables.runtime.scoring import has_scores
from revels.web.class_access import OwnClass
from revels.web.dependencies import Service, Workers
from revels.web.page import page
from revels.web.routes.lessons import ListedLesson, listed
from revels.web.routing import Router

router = Router(tags=["classes"])


class Projection(ListedLesson):
    class_title: str
    same_deal: bool
    scored: bool
    """Whether the game has scores."""
    playing: int
    """How many tables have a game to finish. None has, once the lesson has ended."""
    answering: int
    """How many players at the tables have questions to answer."""
    answers: bool
    """Whether sequels and the questions' lines are shown."""
    covered: bool
    """No line is shown, because someone is reciting by heart."""
    standings: list[LessonStanding]
    missed: list[MissedLine]


def _present(latest: Summary) -> list[str | None]:
    """The members who are at a table."""
    present = {seat["id"] for seat in latest["seats"] if seat["name"] and not seat["away"]}
    return [member for seat, member, _ in latest["holders"] if seat in present]


@router.get("/api/classes/{class_id}/projector")
async def projector(
    service: Service, lanes: Workers, own: OwnClass, lesson: int | None = None, answers: bool = False
) -> Projection:
    """Standings and the lines most missed. `answers` does not wait for those who have questions left."""

    def read(room: Classroom) -> tuple[Classroom, Lesson, list[Summary], list[Answer], list[LessonStanding]]:
        wanted, pupils = room.lesson(lesson), room.roster.pupils
        games = [each.latest for each in room.tables(service.listing, wanted.number) if each.latest]
        given = in_lesson(room.db, (pupil.player for pupil in pupils), wanted.number)
        return (
            room,
            wanted,
            games,
            given,
            standings(room.roster.enrolled, scores_in(room.db, pupils, wanted.number)),
        )

    room, wanted, games, given, ranked = await own.read(read)
    unfinished = [each for each in games if not each["over"] and (each["started"] or each["holders"])]
    playing = [] if wanted.state == "ended" else unfinished
    seated = [member for each in games for member in _present(each) if room.roster.of_player(member)]
    answering = await lanes.quick.run(
        lambda: sum(len(lines_met(given, each)) < LEAST_LINES for each in seated)
    )
    shown = not playing and (answers or not answering)
    covered = any(each["by_heart"] for each in playing)
    return {
        **listed(wanted),
        "class_title": room.row.title,
        "same_deal": wanted.plan.deal is not None,
        "scored": has_scores(game_named(wanted.plan.game)),
        "playing": len(playing),
        "answering": answering,
        "answers": shown,
        "covered": covered,
        "standings": ranked,
        "missed": [] if covered else await lanes.quick.run(lambda: most_missed(given, answers=shown)),
    }


@router.get("/class/{class_id}/projector", include_in_schema=False)
async def projector_page(request: Request, class_id: str) -> HTMLResponse:
    return page(request, "projector", title="For the projector", data={"id": class_id}, private=True)
