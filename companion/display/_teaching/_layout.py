"""What pages made of slides have in common."""

from collections.abc import Sequence

from companion._box import Box
from companion.display import _theme as theme
from companion.display._text import Face
from companion.display._ui import Ui


def shared_size(ui: Ui, texts: Sequence[str], boxes: Sequence[Box], largest: int, face: Face = "text") -> int:
    """The largest size at which every text fits its box."""
    smallest = min(ui.fit(text, box, largest, face).size for text, box in zip(texts, boxes, strict=True))
    return next(size for size in theme.SIZES if ui.px(size) <= smallest)
