"""The slides after the game."""

import pytest
from msgspec.structs import replace

from companion._i18n import LANGUAGES, set_language
from companion.debrief import debrief, learning
from companion.engine import Tokens
from companion.engine import commands as c
from tests.display.kit import LONGEST_NAME, SIZES, flaws
from tests.paper.extremes import EXTREME

TALK = ["debrief-cooperation", "debrief-competition", "debrief-migration"]


def words(desk):
    return " ".join(desk.words().split())


def story_of(desk):
    return debrief(desk.state.edition, desk.table.moves)


def ended_at_once(desk):
    desk.begin(starter=None).do(c.EndGame())
    return desk


def eventful(desk, name=""):
    """Three rounds; then one family disbands, its people cross, and the others play two more."""
    desk.begin(16, name).skip(lambda state: state.round == 4)
    state = desk.state
    families = [replace(state.families[0], standing=False, tiles=(), tokens=Tokens()), *state.families[1:]]
    near = state.edition.highway.last - 1
    players = [replace(p, employer=None) if p.employer == 0 else p for p in state.players]
    players = [
        replace(p, place="highway", square=near, homeward=False) if p.family == 0 else p for p in players
    ]
    desk.do(c.Correct(families=tuple(families), players=tuple(players)))
    desk.skip(lambda state: state.round == 6)
    desk.do(c.EndGame())
    return desk


def tour(desk, look=words, turn=None, whole=True):
    """Open the debrief and go to its end, with Enter unless told how; gives each slide's name and look."""
    turn = turn or (lambda tag: desk.press("enter"))
    turn("next")
    if whole:
        desk.choose("slides")
        desk.choose("all")
    seen = [(desk.name, look(desk))]
    while desk.control("next").default:
        turn("next")
        seen.append((desk.name, look(desk)))
    return seen


def test_the_slides_tell_everything_that_the_debrief_holds(desk):
    story = story_of(eventful(desk))
    assert not story.scores[0].standing
    shown = {}
    for name, text in tour(desk):
        shown[name] = f"{shown.get(name, '')} {text}"
    expected = {
        "debrief-wealth": [f"{score.name} {score.wealth}" for score in story.scores[1:]]
        + ["Financieros (Desbandada) 0", f"Bazar {desk.state.bazar.value}"],
        "debrief-turning-points": [point.text for point in story.turning_points],
        "debrief-help": [score.name for score in story.scores],
        "debrief-travellers": [text for trip in story.journeys for text in (trip.name, trip.story)],
        "debrief-watchers": [
            text for watcher in story.watchers + story.lookouts for text in (watcher.name, watcher.task)
        ],
        **{name: [q.text for q in story.questions if name.endswith(q.topic)] for name in TALK},
        **{
            f"debrief-{idea.name}": [idea.did, idea.example, idea.question]
            for idea in learning([story]).ideas
        },
        "debrief-closing": [score.name for score in story.scores],
        "debrief-poll": ["Se me hace fácil pedir ayuda.", "A mano alzada"],
    }
    assert list(shown) == list(expected)
    for name, texts in expected.items():
        assert texts
        assert [text for text in texts if text not in shown[name]] == []


def test_next_takes_the_short_way_and_the_list_leads_to_any_other_slide(desk):
    names = [name.removeprefix("debrief-") for name, _text in tour(eventful(desk), whole=False)]
    main = [
        "wealth",
        "turning-points",
        "watchers",
        "cooperation",
        "crowdfunding",
        "commons",
        "closing",
        "poll",
    ]
    assert list(dict.fromkeys(names)) == main
    desk.press("left")
    desk.choose("slides")
    assert flaws(desk.app) == []
    desk.choose("talk:migration")
    assert desk.name == "debrief-migration"
    desk.press("left")
    assert desk.name == "debrief-cooperation"
    desk.press("right", "right")
    assert desk.name == "debrief-crowdfunding"


def test_a_gift_is_shown_in_the_row_of_the_family_that_gave_it(english, desk):
    desk.begin().do(c.Buzz(0), c.Pass(), c.Trade(c.Offer(0, Tokens(yellow=5)), c.Offer(3)), c.EndGame())
    shown = dict(tour(desk))["debrief-help"]
    assert "Financiers gave 5, backed with 0 → nothing → nothing → 5 tokens 1 trade" in shown
    assert "Farmers gave 0, backed with 5 → nothing → nothing → nothing" in shown


def test_a_game_ended_at_once_has_no_empty_slide_and_still_has_questions(english, desk):
    shown = dict(tour(ended_at_once(desk)))
    assert list(shown) == ["debrief-wealth", "debrief-help", *TALK, "debrief-closing", "debrief-poll"]
    assert "No family gave anything" in shown["debrief-help"]
    assert all(shown[name].count("?") >= 2 for name in TALK)


def test_p13_a_game_reopened_from_the_list_has_the_same_debrief(make_desk):
    first = eventful(make_desk())
    path, shown = first.table.path, tour(first)
    first.choose("home")
    assert first.name == "start"
    later = make_desk()
    later.choose("past")
    later.choose(f"game:{path.stem}")
    later.choose("open")
    assert tour(later) == shown


def test_the_debrief_follows_an_undo_of_the_ending(english, desk):
    desk.begin().do(c.Buzz(0), c.Pass(), c.EndGame())
    assert "No family gave anything" in dict(tour(desk))["debrief-help"]
    desk.press("esc")
    desk.table.undo()
    desk.do(c.Trade(c.Offer(0, Tokens(yellow=2)), c.Offer(1)), c.EndGame())
    assert "gave 2" in dict(tour(desk))["debrief-help"]


def test_the_arrows_turn_the_slides_and_stop_at_both_ends(desk):
    ended_at_once(desk).press("enter", "left")
    assert desk.name == "debrief-wealth"
    desk.press(*["right"] * 9)
    assert desk.name == "debrief-poll"
    desk.press("pageup", "pageup")
    assert desk.name == TALK[0]
    desk.press("esc")
    assert desk.name == "results"


def test_touch_alone_goes_through_the_slides_and_leaves(desk):
    ended_at_once(desk)
    assert [name for name, _text in tour(desk, turn=desk.tap)][-5:-2] == TALK
    desk.tap("previous")
    where_next_is = desk.control("next")
    desk.click(where_next_is)
    desk.click(where_next_is)
    assert desk.name == "debrief-poll"
    desk.tap("home")
    assert desk.name == "start"


def test_the_language_changes_on_the_slide_in_view(desk):
    ended_at_once(desk).press("enter", "enter")
    assert "Cooperación" in words(desk)
    desk.press("f4")
    assert "Cooperation" in words(desk)


def test_C11_the_common_good_has_its_slide(english, desk):
    desk.begin(common_good=True).skip(lambda state: state.round == 5)
    desk.do(c.EndGame())
    story, shown = story_of(desk), dict(tour(desk))["debrief-common-good"]
    good = story.common_good
    assert good.text in shown
    assert " ".join(score.name for score in story.scores) in shown
    for title, amounts in ("Said yes", good.joined), ("Paid", good.paid), ("Received", good.received):
        assert " ".join(map(str, (title, *amounts))) in shown


def flaws_of_every_page(desk):
    return [flaw for _name, some in tour(desk, lambda desk: flaws(desk.app)) for flaw in some]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_p10_every_slide_is_clean_with_the_longest_names(make_desk, size, language):
    set_language(language)
    assert flaws_of_every_page(eventful(make_desk(size=size), LONGEST_NAME)) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("game", "edition"),
    [(ended_at_once, None), (eventful, None), (eventful, EXTREME)],
    ids=["at once", "no names", "limits"],
)
def test_every_slide_is_clean_on_the_smallest_screen(make_desk, game, edition, language):
    set_language(language)
    assert flaws_of_every_page(game(make_desk(size=SIZES[0], edition=edition))) == []
