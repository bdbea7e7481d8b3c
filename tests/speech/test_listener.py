import asyncio
import threading

import pytest

from revels.referee import judge_recitation
from revels.speech import Unheard
from revels.speech.errors import BadModel
from revels.speech.listener import QUEUE, Worker
from revels.speech.models import locate
from revels.speech.recogniser import GLOSSARY, likeliest
from tests.harness import PATIENCE, run_async


def test_the_queue_is_bounded_and_off_the_event_loop():
    async def crowd():
        worker, go = Worker("test"), threading.Event()
        waiting = [asyncio.create_task(worker.run(lambda: go.wait(PATIENCE))) for _ in range(QUEUE)]
        await asyncio.sleep(0)
        with pytest.raises(Unheard, match="Too many people"):
            await worker.run(lambda: "heard")
        go.set()
        return await asyncio.gather(*waiting), await worker.run(lambda: "heard")

    # On a thread of its own, since the browser tests leave a loop running on this one.
    assert run_async(crowd()) == ([True] * QUEUE, "heard")


def test_a_close_call_goes_to_the_plays_own_word():
    assert likeliest([("a murrain on your monster", -3.0), ("a moraine on your monster", -2.0)]).startswith(
        "a mur"
    )
    assert likeliest([("a murrain on your monster", -9.0), ("a pizza on your monster", -2.0)]).startswith(
        "a piz"
    )
    assert likeliest([("...", -0.1)]) == ""


def test_the_order_of_the_plays_words_counts_for_nothing():
    line, jumble = "Full fathom five thy father lies", "Full father five thy fathom lies"
    assert likeliest([(line, -2.01), (jumble, -2.0)]) == jumble


def test_the_glossary_holds_no_line():
    words = GLOSSARY.split()
    for at in range(len(words) - 4):
        assert judge_recitation("prospero", " ".join(words[at : at + 5]), strict=True)["ruling"][
            "reason"
        ] in {
            "not_found",
            "too_many_slips",
        }


def test_a_folder_that_is_missing_or_unconverted_is_named(tmp_path):
    with pytest.raises(BadModel, match=r"There is no folder .*nowhere"):
        locate(str(tmp_path / "nowhere"), print)
    with pytest.raises(BadModel, match=r"has no model\.bin\. Convert it"):
        locate(str(tmp_path), print)
