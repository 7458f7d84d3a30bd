"""The remote can do all that the keyboard can. The kits check it at every step that the keyboard answers."""

from companion.ui import AUDIENCE, FACILITATOR, Field, Offer

# What is rightly the keyboard's alone: its step ("" for any), its id, and what the remote must have instead.
LOCAL = (
    ("", "console", ""),  # it opens the remote itself
    ("", "open", "download"),  # the computer's own programs and folders
    ("", "folder", "download"),
    ("start", "file", "editions"),  # dropped on the window; the remote sends it from that page
    ("phones", "grant", "refuse"),  # of a phone that asks to be the facilitator's
    ("editor-highway", "previous", "square"),  # keys that leap over ten squares
    ("editor-highway", "next", "square"),
)


def _ids(view):
    return {part.id for part in (*view.step.parts(), *view.tools) if isinstance(part, Offer | Field)}


def check_the_remote(controller, viewer=FACILITATOR):
    remote, tv = controller.view(viewer), controller.view(AUDIENCE)
    if remote.step.scene != tv.step.scene:  # a curtain, or they are at different tables
        return
    has = {"", *(id_.partition(":")[0] for id_ in _ids(remote))}
    local = {id_ for step, id_, instead in LOCAL if step in ("", tv.step.name) and instead in has}
    lacking = {id_ for id_ in _ids(tv) - _ids(remote) if id_.partition(":")[0] not in local}
    assert not lacking, f"On «{tv.step.name}», only the keyboard has {lacking}"
