"""Verbs for pages that have fields and slow jobs."""

import errno
import os
import threading

from companion.editions import list_editions, load_edition
from companion.ui import Figure, Rows
from tests.session.kit import Workshop


def finish_jobs(room):
    """For a `Workshop` or a `Desk`."""
    room.wait(0.01)
    for thread in threading.enumerate():
        if thread.name == "job":
            thread.join()
    room.wait(0.6)
    room.wait(1)


def saved(room):
    return [load_edition(folder) for folder in list_editions(room.computer.data_dir / "editions")]


def refuse_writes(patch, code):
    def refuse(*_arguments, **_options):
        raise OSError(code, os.strerror(code))

    patch.setattr(os, "fsync", refuse)
    if code != errno.ENOSPC:
        patch.setattr(os, "mkdir", refuse)


class Pages(Workshop):
    @property
    def name(self):
        return self.step().name

    @property
    def notice(self):
        return self.view().notice.text

    def enter(self):
        """Take the offer that is suggested."""
        self.take(next(part.id for part in self.step().parts() if getattr(part, "default", False)))

    def write(self, text):
        """Answer a page that asks for one line."""
        self.put(self.step().entry.id, text)
        self.take("accept")

    def slides(self):
        """The name and words of this slide and of each that follows."""
        yield self.name, self.words()
        while self.part("next").default:
            self.take("next")
            yield self.name, self.words()

    def put(self, part, value, viewer=None):
        self.wait()
        assert self.post(part, value, viewer) == "done", f"{part} on «{self.name}»"

    def words(self, viewer=None):
        """All that the view says."""
        view = self.view(viewer)
        step = view.step
        said = [step.title, step.kicker, step.note, view.notice.text if view.notice else ""]
        for part in step.parts():
            said += [getattr(part, name, "") for name in ("text", "title", "label", "detail", "value")]
            said += [part.words] if isinstance(part, Figure) else part.rows if isinstance(part, Rows) else []
        return " ".join(" ".join(map(str, said)).split())
