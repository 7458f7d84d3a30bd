"""The remote can do all that the keyboard can. The kits check it at every step that the keyboard answers."""

from companion.ui import AUDIENCE, FACILITATOR, Field, Offer

# What is rightly the computer's alone, as (step, id), with why. A step of "" is any step.
LOCAL = {
    ("", "console"): "opens the remote in the computer's own browser",
    ("", "open"): "opens a file in the computer's own program; the remote downloads it",
    ("", "folder"): "likewise, its folder",
    ("start", "file"): "takes a file dropped on the window; the remote sends one from Editions",
}


def _ids(view):
    return {part.id for part in (*view.step.parts(), *view.tools) if isinstance(part, Offer | Field)}


def check_the_remote(controller):
    remote, tv = controller.view(FACILITATOR), controller.view(AUDIENCE)
    if remote.step.scene != tv.step.scene:  # a curtain, or a table that the TV follows
        return
    local = {id_ for step, id_ in LOCAL if step in ("", tv.step.name)}
    lacking = {id_ for id_ in _ids(tv) - _ids(remote) if id_.partition(":")[0] not in local}
    assert not lacking, f"On «{tv.step.name}», only the keyboard has {lacking}"
