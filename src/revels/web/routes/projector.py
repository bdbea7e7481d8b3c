"""A lesson's page for the projector."""

from fastapi import Request
from fastapi.responses import HTMLResponse

from revels.classes.lesson import LessonId
from revels.classes.projector import LessonStanding, MissedLine, most_missed, standings
from revels.classes.results import RESULTS
from revels.classes.roster import ROSTER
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


def _seated(latest: Summary) -> dict[str, str]:
    """The names of those who are at a table, by member."""
    names = {seat["id"]: seat["name"] for seat in latest["seats"] if not seat["away"]}
    return {member: name for seat, member, _ in latest["holders"] if member and (name := names.get(seat))}


@router.get("/api/classes/{class_id}/projector")
async def projector(
    service: Service, lanes: Workers, group: OwnClass, lesson: int | None = None, answers: bool = False
) -> Projection:
    """Standings and the lines most missed. `answers` does not wait for those who have questions left."""
    whole = group.current if lesson is None else await group.lesson(lesson)
    lesson_id = LessonId(group.id, whole.lesson.number)
    results = await RESULTS.read(service.store, lesson_id.key)
    games = [each for each in (await service.listing.latest_games(whole.tables)).values() if each]
    seated = {member: name for each in games for member, name in _seated(each).items()}
    unfinished = [each for each in games if not each["over"] and (each["started"] or each["holders"])]
    playing = [] if whole.lesson.state == "ended" else unfinished
    answering = sum(results.owed(member) > 0 for member in seated)
    shown = not playing and (answers or not answering)
    covered = any(each["by_heart"] for each in playing)
    names = {member: name for member, name in seated.items() if not lesson_id.names_pupil(member)}
    names |= {pupil.player: pupil.name for pupil in (await ROSTER.read(service.store, group.id)).enrolled}
    return {
        **listed(whole),
        "class_title": group.register.title,
        "same_deal": whole.plan.deal is not None,
        "scored": has_scores(game_named(whole.plan.game)),
        "playing": len(playing),
        "answering": answering,
        "answers": shown,
        "covered": covered,
        "standings": standings(results, names),
        "missed": [] if covered else await lanes.quick.run(lambda: most_missed(results, answers=shown)),
    }


@router.get("/class/{class_id}/projector", include_in_schema=False)
async def projector_page(request: Request, class_id: str) -> HTMLResponse:
    reply = page(request, "projector", title="For the projector", data={"id": class_id})
    reply.headers["X-Robots-Tag"] = "noindex"
    return reply
