"""The kit for one game, the host's script and the summary cards."""

import pytest
from msgspec.structs import replace

from companion._i18n import set_language
from companion.editions import builtin_edition
from companion.engine import numbers
from companion.paper import Needs, kit_parts, kit_pdf
from companion.paper._host_script import stages
from tests.engine.kit import EDITION
from tests.paper.reading import pages_of, squeezed

BARE = Needs(pieces=False)


def test_with_no_tokens_only_the_script_the_summary_cards_and_the_secrets_are_printed(cli, tmp_path):
    assert cli("print-kit", tmp_path / "kit.pdf", "--no-tokens", "--lang", "en")[0] == 0
    script, first, second, secrets = pages_of((tmp_path / "kit.pdf").read_bytes())
    assert script.startswith("The host's script")
    assert secrets.startswith("List of secrets")
    names = [family.name for family in builtin_edition().in_language("en").families]
    assert [(first + second).count(name) for name in names] == [1] * 4


def test_the_cutting_is_counted_from_the_edition(english):
    parts = {part.title: part.cut_outs for part in kit_parts(EDITION, Needs(cards=True))}
    cards = len(EDITION.desafio + EDITION.reto + EDITION.coperacha) + 1
    assert (parts["Summary cards"], parts["Extensions"]) == (4, 4 * len(EDITION.tiles))
    assert (parts["Action cards"], parts["The highway"]) == (cards, 0)
    assert "Action cards" not in [part.title for part in kit_parts(EDITION, Needs())]


@pytest.mark.parametrize(("language", "paper"), [("es", "letter"), ("en", "a4")])
def test_the_script_is_whole_on_one_page_in_type_that_can_be_read_at_a_glance(writing, language, paper):
    set_language(language)
    kit_pdf(EDITION, paper, BARE)
    page = writing.pages[1]
    text = squeezed("".join(line[0] for line in page))
    assert [stage for stage in stages(EDITION) if squeezed(stage.say) not in text] == []
    assert min(size for words, size, *_place in page if words[0] in "«“") >= 9.5
    assert writing.faults() == []


@pytest.mark.parametrize("minutes", [5, 45, 90, 600])
def test_the_timeline_gives_the_game_its_length_and_the_rest_half_an_hour(minutes):
    timeline = stages(replace(EDITION, clocks=replace(EDITION.clocks, game_s=minutes * 60)))
    assert sum(stage.minutes for stage in timeline) == minutes + 30
    assert min(stage.minutes for stage in timeline) > 0


def test_a_summary_card_has_the_editions_tiles_and_the_engines_numbers(english, monkeypatch):
    monkeypatch.setattr(numbers, "MIN_FEE", 41)
    sheet = pages_of(kit_pdf(EDITION, needs=BARE).data)[1]
    assert [tile.name for tile in EDITION.tiles if sheet.count(tile.name) < 2] == []
    assert squeezed(sheet).count("atleast41") == 2
