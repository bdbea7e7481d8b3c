"""The words that a class's teachers hid, and its open reports."""

from collections.abc import Sequence

from revels.store.migrations.rows.classes import School
from revels.store.migrations.rows.logs import Series
from revels.store.migrations.rows.source import Json, Source, class_of, compact, hashed

HIDDEN_LINE = "The teacher has hidden a remark."


def _hide_talk(series: Series, hidden: Json) -> None:
    for line in series.events("said"):
        if f"talk-{line['id']}" == hidden["remark"] and "name" in line:
            for name in ("name", "by", "about"):
                line.pop(name, None)
            line["text"] = HIDDEN_LINE


def _drop_boundary(series: Series, hidden: Json) -> None:
    standing = []
    for game in series.games:
        own = [(version, e) for version, e in game.placed("bounded") if e["text"] == hidden["text"]]
        # Someone has set it again since. The first entry of a rematch only copies it.
        if any(v > 1 and not e["remove"] and game.entries[v]["at"] > hidden["hidden"] for v, e in own):
            return
        standing += [(game, e) for e in {e["kind"]: e for _, e in own}.values() if not e["remove"]]
    for game, event in standing:
        game.add(event | {"remove": True})


def _may_stand(series: Series, hidden: Json) -> bool:
    """Whether some move still has the hidden words."""
    words = compact({"": hidden["text"].rpartition("\n")[2]})[len('{"":') : -1]
    return any(words in compact(event) for event in series.events("moved"))


def _finish_hiding(old: Source, school: School, played: Sequence[Series], kept: Sequence[Json]) -> None:
    """The copy was kept first, so a crash could leave the words at their table."""
    by_table = {game.id: series for series in played for game in series.games}
    in_moves = []
    for number, hidden in enumerate(kept, start=1):
        if (series := by_table.get(hidden["table"])) is None:
            continue
        if hidden["kind"] == "talk":
            _hide_talk(series, hidden)
        elif hidden["kind"] == "boundary":
            _drop_boundary(series, hidden)
        elif hidden["kind"] == "words" and _may_stand(series, hidden):
            in_moves.append({"number": number, "table": hidden["table"], "remark": hidden["remark"]})
    # Taking words out of a move needs the game's rules, so the server does it as it starts.
    if in_moves:
        old.insert("settings", [{"name": f"hide {school.id}", "value": in_moves}])


def move(old: Source, school: School, played: Sequence[Series]) -> None:
    def is_erased(member: str | None) -> bool:
        return class_of(member) is not None and member not in school.pupils

    kept = [h for h in old.document("hidden words", school.id).get("all", ()) if not is_erased(h["member"])]
    rows = (
        {name: hidden[name] for name in ("kind", "text", "said", "hidden", "teacher")}
        | {"class_id": school.id, "number": number, "author": (author := school.pupil(hidden["member"]))}
        | {"name": None if author else hidden["name"]}
        for number, hidden in enumerate(kept, start=1)
    )
    old.insert("hidden_words", rows)
    _finish_hiding(old, school, played, kept)

    def subject(each: Json) -> tuple[str | None, str]:
        whole = each["table"] if each["remark"].startswith("words") else old.series_of.get(each["table"])
        return whole, each["remark"]

    hidden_at = {subject(hidden): hidden["hidden"] for hidden in kept}
    for report in old.document("reports", school.id).get("all", ()):
        if is_erased(report["member"]) or is_erased(report["reporter"]):
            continue
        if hidden_at.get(subject(report), 0) > report["at"]:
            continue
        author, remark = school.pupil(report["member"]), report["remark"]
        row = {
            **{name: report[name] for name in ("id", "move", "at")},
            "class_id": school.id,
            "table_id": report["table"],
            "remark": f"name-{hashed(author)[:12]}" if author and remark.startswith("name") else remark,
            "author": author,
            "reporter": school.pupil(report["reporter"]),
        }
        old.insert("reports", [row])
