from revels.play import play
from tests.evening import refusal
from tests.harness import guest
from tests.learners import CORAL, FATHOM, line_of


def test_the_scenes_hold_every_line_once_with_its_marks(server):
    reader = guest(server)
    lines = [
        line
        for entry in reader.ask("GET", "/api/play/scenes")
        for part in reader.ask("GET", f"/api/play/scenes/{entry['id']}")["parts"]
        for line in part.get("parts", [])
        if line["kind"] != "direction"
    ]
    assert [(line["id"], line["text"]) for line in lines] == [(line.id, line.text) for line in play().lines]
    freckled = next(line for line in lines if "freckled whelp" in line["text"])
    assert freckled["by"] == ["prospero"]
    assert "caliban" in freckled["about"]
    assert [line["last"] for line in lines].index(True) == len(lines) - 1


def test_search_gives_the_place_and_the_next_line(server):
    (found,) = guest(server).get("/api/play/search", params={"q": "FULL fathom, five"}).json()["found"]
    assert found["place"] == {"line": line_of(FATHOM).id, "scene": "1.2", "title": "Act 1, Scene 2"}
    assert found["next"].startswith(CORAL)


def test_search_can_keep_to_one_character_and_says_when_there_is_more(server):
    def ask(**terms):
        return guest(server).get("/api/play/search", params=terms).json()

    assert ask(q="the")["more"]
    hers = ask(q="brave", character="miranda")["found"]
    assert 0 < len(hers) < len(ask(q="brave")["found"])
    assert all("miranda" in found["line"]["by"] + found["line"]["about"] for found in hers)
    assert ask(q="") == ask(q="\0💥") == {"found": [], "more": False, "loose": False}
    assert ask(q="our revels are over")["loose"] and not ask(q="our revels")["loose"]


def test_a_wrong_scene_or_a_huge_search_is_refused(server):
    reader = guest(server)
    assert "1.1, 1.2" in refusal(reader.get("/api/play/scenes/9.9"), 404)["message"]
    assert reader.get("/play/9.9").status_code == 404
    assert (
        "“q”" in refusal(reader.get("/api/play/search", params={"q": "a" * 201}), 422, "malformed")["message"]
    )
