"""The remote can show whatever the TV can ask: each step of the screen's tour, at 320 px."""

import json
from contextlib import closing

from companion._i18n import LANGUAGES
from companion.engine import commands as c
from companion.phones._exchange import SentView
from companion.phones._wire import _encoded
from companion.ui import Viewer
from tests.display.kit import Desk
from tests.display.scenes import tour
from tests.phones.browser import AUDIT

DRAW_EACH = f"""async (json) => {{
  const [draw, {{ fill }}] = await Promise.all([import("./draw.js"), import("./dom.js")]);
  const audit = {AUDIT};
  const $ = (selector) => document.querySelector(selector);
  return JSON.parse(json).flatMap(([view, parts]) => {{
    draw.use(view, new Map());
    for (const id of ["header", "notice", "main", "footer"]) fill($(`#${{id}}`), draw[id](view));
    const absent = parts.filter((id) => !$(`[data-offer="${{id}}"], [data-key="${{id}}"]`));
    return [...audit(), ...absent].map((fault) => `${{view.step.name}}: ${{fault}}`);
  }});
}}"""


def test_every_step_has_all_its_words_offers_and_fields_on_the_remote(party, handsets, tmp_path_factory):
    views = {}

    def note():
        controller = desk.app.controller
        for viewer in (Viewer("facilitator", language) for language in LANGUAGES):
            view = controller.view(viewer)
            parts = [part.id for part in view.step.parts() if hasattr(part, "id")]
            kind = viewer, view.step.name, frozenset(part.partition(":")[0] for part in parts)
            if kind not in views:
                views[kind] = json.loads(_encoded(SentView(viewer, view, 0))), parts

    with closing(Desk(tmp_path_factory.mktemp("desk"), size=(320, 180))) as desk:
        desk.observers.append(note)
        tour(desk)
        desk.begin().skip(lambda state: state.round == 4)
        desk.do(c.EndGame())
        while desk.control("next").default:
            desk.tap("next")
    names = {name for _viewer, name, _parts in views}
    assert len(names) > 60 and {"results", "correction", "debrief-closing"} < names
    page = handsets(party, remote=True).page
    assert page.evaluate(DRAW_EACH, json.dumps(list(views.values()))) == []
