"""The polls, the debrief's lines and the report's page in a real browser."""

from companion.engine import commands as c
from tests.phones.kit import NAMES
from tests.workshop.test_polls import answer


def test_o2_a_player_answers_sends_a_line_and_reads_the_report_with_no_download(party, handsets):
    others = [party.phone(name) for name in NAMES[1:6]]
    ana, remote = handsets(party, "Ana"), handsets(party, remote=True)
    ana.page.on("download", ana.faults.append)
    ana.says("Pregunta 1 de 4")
    ana.check("lobby", "poll")
    ana.tap("poll:4", "poll:4", "poll-skip", "poll:0")
    for phone in others:
        answer(party, phone, 1, 2, 3, 4)
    party.begin().play(c.EndGame())
    party.debrief("prediction")
    ana.check("own-question")
    ana.tap("write")
    ana.shows("own-remark").type("text", "<img src=x> Nadie preguntó")
    ana.check("own-remark")
    ana.tap("accept")
    remote.tap("show:0")
    remote.check("debrief-prediction")
    party.debrief()
    ana.says("Contestar la encuesta")
    ana.check("own-closing", "poll-waits")
    ana.tap("poll", "poll:3")
    ana.check("own-poll")
    ana.tap("poll:3", "poll:3", "poll:3")
    for phone in others:
        party.tap(phone, "poll")
        answer(party, phone, 4, 4, 2, 4)
    remote.says("100% (6 de 6)")
    remote.check("debrief-poll")
    ana.tap("read")
    ana.says("«<img src=x> Nadie preguntó»")
    ana.says("Contestaron 6 personas antes y 6 después")
    ana.check("reading")
