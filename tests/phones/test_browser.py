"""The page itself. Each `check` also holds that screen to 320 px and to WCAG AA's contrast and names."""

import cv2
import pytest

from companion.dice_vision import SimulatedTray
from companion.engine import Tokens, dice_wanted
from companion.engine import commands as c
from companion.engine import decisions as d
from tests.dice_vision.trays import doubted_throw
from tests.dice_vision.trays import tray as tray_picture
from tests.phones.browser import READY
from tests.phones.kit import SECRET, until
from tests.screens.test_player import to_the_gate
from tests.screens.test_player_turn import RIGHT, give

HOSTILE = "<img src=x onerror="
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused') }})"
DEAF_STREAM = "Object.defineProperty(EventSource.prototype, 'onmessage', {set() {}})"


@pytest.fixture
def party(parties):
    return parties(running=True)


def test_w7_w11_w12_joining_on_plain_http_and_setting_up_from_the_remote(party, handsets):
    ana = handsets(party, prepare=lambda page: page.add_init_script(NO_STORAGE))
    ana.check("join")
    assert ana.page.evaluate("isSecureContext") is False
    ana.type("name", HOSTILE)
    ana.tap("join")
    ana.check("lobby")
    loaded = ana.page.evaluate(
        "performance.getEntries().reduce((sum, each) => sum + (each.decodedBodySize || 0), 0)"
    )
    assert 60_000 < loaded < 150_000
    remote = handsets(party, remote=True)
    assert "#" not in remote.page.url
    remote.check("start")
    remote.tap("new")
    remote.check("phones")
    remote.tap("continue")
    remote.check("set-up")
    remote.type("players", "8")
    remote.tap("continue")
    remote.check("families")
    ana.check("family")
    for handset in (ana, remote):
        handset.says(HOSTILE)
        assert handset.page.locator("img").count() == 0
    remote.tap("continue", "continue")
    remote.check("opening")
    assert len(party.state.players) == 8
    for face in "1234":  # quicker than the answers come
        remote.page.evaluate("face => document.querySelector(`[data-offer='face:${face}']`).click()", face)
    until(lambda: "faces=(1, 2, 3, 4)" in str(party.tv.step))
    ana.page.select_option("#language", "en")
    ana.says("Eyes on the table")
    ana.page.reload()
    ana.says("Eyes on the table")
    assert (ana.page.get_attribute("html", "lang"), remote.page.get_attribute("html", "lang")) == ("en", "es")


def test_w2_a_card_of_each_kind_with_a_reload_in_each_phase(party, handsets):
    party.begin()
    ana, carla, remote = handsets(party, "Ana"), handsets(party, "Carla"), handsets(party, remote=True)

    def reloaded(handset, step, title=""):
        before = handset.shows(step).page.inner_text("main")
        handset.page.reload()
        handset.check(step, title)
        assert handset.page.inner_text("main") == before

    reloaded(ana, "buzzer")
    ana.tap("buzz")
    remote.check("action")
    reloaded(ana, "action")
    remote.tap("rival", "rival:1")
    party.play(c.NameWinner(2))
    remote.check("read-desafio")
    remote.tap("start")
    carla.says("Trabajo comunitario")
    reloaded(carla, "representative", "desafio")
    remote.check("answer-desafio")
    carla.tap("option:1")
    assert party.state.card.winner == 1
    remote.check("pay-desafio")

    party.play(c.Correct(turn=(1, 0)))
    party.card(c.PlayReto())
    ana.tap("secret")
    ana.says(SECRET)
    reloaded(ana, "representative", "secret")
    remote.says(SECRET)
    remote.tap("start")
    ana.tap("buzz")
    remote.check("answer-reto")
    assert party.state.pending.stopped == "buzz"

    party.play(c.Correct(turn=(1, 0)))
    party.card(c.PlayCoperacha())
    carla.tap("yes")
    carla.page.wait_for_selector("[data-offer=yes][aria-pressed]")
    reloaded(carla, "pledge")
    remote.check("coperacha")
    remote.tap("done")
    assert party.state.card.contributors == (1,)


def test_a_trade_a_purchase_and_a_travellers_choice(party, handsets):
    party.begin()
    beto, carla = handsets(party, "Beto"), handsets(party, "Carla")
    party.market()
    beto.tap("prices")
    beto.check("prices")
    beto.tap("back", "trade", "family:1")
    for side, place in ((0, 0), (0, 0), (1, 1)):
        beto.page.tap(f"{READY} [data-step='give:{side}'][data-place='{place}'][data-by='1']")
    beto.check("trade")
    beto.tap("propose")
    carla.page.wait_for_selector("[data-offer^='accept:']")
    carla.check("market", "proposal")
    carla.tap("accept:")
    assert party.state.families[0].tokens == Tokens(7, 10, 9, 9, 1)
    carla.check("market")
    carla.tap("buy:0")
    carla.check("buy")
    carla.tap("confirm")
    assert party.state.families[1].tiles == (0,)
    party.play(c.Correct(turn=(1, 0)))
    to_the_gate(party)
    beto.check("gate")
    beto.tap("cross")
    beto.check("crossed")
    party.play(c.EndGame())
    beto.shows("own-closing").type("text", "Pedir ayuda antes")
    beto.check("own-closing")
    beto.tap("accept")
    party.debrief()
    with beto.page.expect_download() as download:
        beto.tap("report")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    assert party.game.table.workshop.commitment(0, 1) == "Pedir ayuda antes"


def test_the_remote_sends_questions_and_a_photo_and_loses_no_quick_tap_of_a_trade(party, handsets):
    def send(field, name, data):
        remote.page.set_input_files(f"[data-field={field}]", {"name": name, "mimeType": "", "buffer": data})

    remote = handsets(party, remote=True)
    remote.tap("editions")
    send("file", "mías.csv", "pregunta,respuesta\n¿Qué es el tequio?,Trabajo\n".encode())
    remote.shows("question-review").says("1 pregunta lista")
    remote.tap("back", "back")

    party.begin().play(c.Buzz(0), c.PlayReto())
    first, second = dice_wanted(party.state)
    tray = SimulatedTray(1)
    tray.throw([(first.colour, 1), (first.colour, 2), (second.colour, 6), (second.colour, 5)])
    at_rest = [tray.frame(0) for _frame in range(4)][-1]
    remote.shows("representative").tap("pause")
    send("photo", "dados.jpg", cv2.imencode(".jpg", at_rest)[1].tobytes())
    assert until(lambda: getattr(party.state.pending, "player", 0)) == second.thrower

    party.play(c.Correct(turn=(1, 0)))
    party.market()
    remote.shows("market").tap("trade", "pair:0:1")
    remote.page.eval_on_selector("[data-offer='give:0:red']", "key => [1, 2, 3].forEach(() => key.click())")
    remote.tap("give:1:blue", "deal")
    assert party.state.families[0].tokens == Tokens(9, 6, 9, 10, 1)


def test_the_remote_shows_a_doubted_die_and_one_tap_confirms_it(party, handsets):
    party.begin().play(c.Buzz(0), c.PlayReto())
    first, second = dice_wanted(party.state)
    dice = [(first.colour, 3, 300, 100), (first.colour, 4, 500, 100), (second.colour, 4, 400, 300)]
    photo = cv2.imencode(".jpg", tray_picture([*dice, (second.colour, 5, 12, 300)]))[1].tobytes()
    remote = handsets(party, remote=True).shows("representative")
    remote.page.set_input_files("[data-field=photo]", {"name": "a.jpg", "mimeType": "", "buffer": photo})
    remote.says("¿Es un 5?")
    for name in ("El dado dudoso", "La charola"):
        assert remote.page.get_by_alt_text(name).evaluate("img => img.decode().then(() => img.naturalWidth)")
    remote.check("representative", "doubt")
    remote.tap("accept")
    assert party.state.pending.player == second.thrower


def test_a_small_remote_has_room_for_all_the_dice_that_one_tap_confirms(party, handsets):
    party.begin().play(c.Buzz(0), c.PlayReto())
    hands = dice_wanted(party.state)
    dice = [(hand.colour, 5, x, 150 + 200 * n) for n, hand in enumerate(hands) for x in (14, 945)]
    photo = cv2.imencode(".jpg", tray_picture(dice))[1].tobytes()
    remote = handsets(party, remote=True).shows("representative")
    remote.page.set_input_files("[data-field=photo]", {"name": "a.jpg", "mimeType": "", "buffer": photo})
    remote.says("Sí: 5, 5, 5, 5")
    pictures = remote.page.get_by_alt_text("El dado dudoso")
    assert doubted_dice_in_sight(remote) == 4
    remote.check("representative", "doubts")
    third = pictures.nth(2).bounding_box()
    party.skip()
    remote.page.wait_for_selector(READY)
    remote.page.touchscreen.tap(third["x"] + 20, third["y"] + 20)
    remote.page.wait_for_selector('[data-offer="doubt:2"].selected')
    remote.tap("face:6")
    remote.says("Sí: 5, 5, 6, 5")


def doubted_dice_in_sight(remote):
    pictures = remote.page.get_by_alt_text("El dado dudoso")
    pictures.evaluate_all("all => Promise.all(all.map(img => img.decode()))")
    top, keys = (remote.page.locator(part).bounding_box() for part in ("#top", "footer"))
    boxes = [each.bounding_box() for each in pictures.all()]
    return sum(top["height"] <= box["y"] < keys["y"] - box["height"] and box["height"] > 56 for box in boxes)


def test_doubted_dice_are_in_sight_under_a_notice_beside_the_news_and_after_scrolling(party, handsets):
    party.begin()
    party.press("undo")
    remote = handsets(party, remote=True).shows("opening")
    remote.page.wait_for_selector(".news:first-child")
    for value in (3, 4):
        remote.page.evaluate("scrollTo(0, 400)")
        with party.lock:
            hands = [[(value, "unclear")] * 2] * 4
            party.computer.on_throw(doubted_throw(party.game.table, *hands))
            party.controller.say("Un aviso que ocupa dos renglones en un celular chico.")
        remote.says(f"Sí: {value}, ")
        assert doubted_dice_in_sight(remote) == 4


def test_w5_ten_fast_taps_give_one_buzz_and_cannot_zoom(party, handsets):
    ana = handsets(party.begin(), "Ana").shows("buzzer")
    assert ana.page.eval_on_selector(".buzzer", "e => getComputedStyle(e).touchAction") == "none"
    position, box = party.game.position, ana.page.locator(".buzzer").bounding_box()
    for _tap in range(10):
        ana.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    ana.shows("action")
    assert (party.state.pending, party.game.position) == (d.ChooseAction(0), position + 1)


@pytest.mark.parametrize("fault", ["W1, a stream that goes silent", "W4, a stream that is blocked"])
def test_w1_w4_the_page_keeps_up_without_its_stream(party, handsets, fault):
    def prepare(page):
        if "silent" in fault:
            page.add_init_script(DEAF_STREAM)
        else:
            page.route("**/events", lambda route: route.abort())

    ana = handsets(party.begin(), "Ana", prepare=prepare)
    ana.tap("buzz")
    ana.shows("action")
    party.play(c.Pass())
    ana.shows("market")
    assert ana.page.inner_text("#trouble") == ""


def test_w3_a_dropped_tap_is_owned_up_to_sent_again_and_counted_once(party, handsets):
    remote = handsets(party.begin(), remote=True)
    party.market()
    position, sent, said = party.game.position, [], []

    def lossy(route):
        sent.append(route.request.post_data)
        said.append(remote.page.inner_text("#trouble"))
        if len(sent) == 2:  # it arrives, and its answer is lost
            cookie = "; ".join(f"{each['name']}={each['value']}" for each in remote.context.cookies())
            assert party.request("POST", "/act", sent[-1], Cookie=cookie).status == 200
        route.abort() if len(sent) < 3 else route.continue_()

    remote.shows("market").page.route("**/act?*", lossy)
    remote.tap("undo")
    remote.page.wait_for_selector("#trouble:empty", state="attached")
    assert (len(sent), len(set(sent)), party.game.position) == (3, 1, position - 1)
    assert not said[0] and "no ha llegado" in said[1]


def test_w3_an_offline_spell_is_plain_and_a_buzz_made_in_it_never_counts_later(party, handsets):
    ana = handsets(
        party.begin(), "Ana", prepare=lambda page: page.route("**/events", lambda route: route.abort())
    )
    ana.shows("buzzer").context.set_offline(True)
    ana.says("Sin conexión")
    ana.check("buzzer", "offline")
    ana.page.tap(".buzzer")
    party.card(c.PlayReto())
    party.play(c.StartClock())
    ana.context.set_offline(False)
    ana.says("Demasiado tarde")
    ana.check("representative", "late")
    assert party.state.pending.stopped is None


def test_a_page_finds_its_seat_again_after_a_restart(party, parties, handsets):
    ana, save = handsets(party.begin(), "Ana"), party.game.table.path
    party.close()
    ana.says("Sin conexión")
    ana.party = again = parties(running=True, port=None)
    with again.lock:
        again.controller.resume(save)
        again.play(c.Buzz(0), c.Pass())
    ana.shows("market")
    assert "Ana" in ana.text and ana.page.inner_text("#trouble") == ""


@pytest.mark.usefixtures("english")
def test_a_familys_screens_can_be_read_and_tapped_on_a_small_phone(party, handsets):
    beto = handsets(party, "Beto")
    party.begin(no_tokens=True).play(c.Buzz(0))
    beto.check("action")
    beto.tap("rival", "rival:1")
    party.play(c.NameWinner(2), c.StartClock())
    beto.check("guess")
    beto.tap("guess:1")
    beto.check("guess", "guessed")
    party.play(c.Letter(0), c.Letter(RIGHT))
    beto.check("colours")
    beto.tap("add:blue", "done")
    give(party, Tokens(yellow=9), Tokens(red=9))
    party.phone("Carla")
    beto.says("Se construye")
    beto.check("market", "swap")
    party.play(c.Correct(turn=(2, 0)), c.Buzz(0), c.PlayReto())
    beto.check("seat", "roll")
    beto.tap("roll")
