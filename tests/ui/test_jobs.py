"""A slow job, with no game around it."""

import threading

from companion.ui import FACILITATOR, Figure, Flow, Loop, Progress, Scene, wait_for


def test_a_job_shows_its_progress_and_stops_when_its_page_is_left():
    loop, progress, done = Loop(lambda: 0, lockstep=False), Progress(), []
    flow, halfway, left, ended = Flow(loop, lambda: None), *(threading.Event() for _ in range(3))
    loop.on_wake, loop.tell = ended.set, done.append

    def job():
        progress.report(1, 2)
        halfway.set()
        left.wait(10)
        progress.report(2, 2)
        done.append("played on")

    flow.open(Scene)
    wait_for(flow, "", job, progress)
    assert halfway.wait(10)
    assert Figure("progress", 50, "50%") in flow.scene.step(FACILITATOR).body
    flow.pop()
    left.set()
    assert ended.wait(10)
    loop.queue.popleft()()
    assert (done, len(flow.scenes)) == ([], 1)


def test_a_bug_in_a_job_leaves_no_page_waiting(english, caplog):
    loop, heard, ended = Loop(lambda: 0, lockstep=False), [], threading.Event()
    loop.on_wake = ended.set
    Flow(loop, lambda: None).in_background(lambda: 1 / 0, heard.append, heard.append)
    assert ended.wait(10)
    loop.queue.popleft()()
    assert [str(why) for why in heard] == ["Something went wrong, and the log says what. The game is safe."]
    assert "ZeroDivisionError" in caplog.text
