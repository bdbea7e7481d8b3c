"""The referee's work at one table holds up no other."""

import threading

from revels import referee
from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import eventually, guest
from tests.in_process import App


def test_the_answers_to_a_bots_line_are_chosen_off_the_event_loop(tmp_path, monkeypatch):
    threads, real = [], referee.offer_sequels

    def offer_sequels(*arguments, **options):
        threads.append(threading.current_thread())
        return real(*arguments, **options)

    async def loop_thread():
        return threading.current_thread()

    monkeypatch.setattr(referee, "offer_sequels", offer_sequels)
    app = App(tmp_path)
    try:
        ann, ben = guest(app), guest(app)
        table = set_table(ann, two_tricks(), recitation="prompted")
        ann.sit(table, "Ann", "ariel")
        ben.sit(table, "Ben", "prospero")
        ben.start(table)
        ben.move(table, move="trade", target="ariel", give="AD", take="KC")
        ben.act(table, do="away")
        eventually(lambda: threads, "the stand-in's line")
        assert app.call(loop_thread) not in threads
    finally:
        app.stop()
