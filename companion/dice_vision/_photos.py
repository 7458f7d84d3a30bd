"""Loads a photo as 8-bit BGR, the right way up."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from companion._errors import CompanionError
from companion._i18n import _
from companion.dice_vision._types import Frame

MAX_MEGAPIXELS = 110
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "PPM")


def unreadable(path: Path) -> CompanionError:
    return CompanionError(
        _("«{path}» is damaged or is no picture or video; give a JPEG, PNG, WebP or MP4 file.", path=path)
    )


def _to_bgr(image: Image.Image) -> Frame:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to 255
        levels = np.asarray(image)
        grey = cv2.convertScaleAbs(levels.astype(np.float32), alpha=255 / max(float(levels.max()), 1e-6))
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), cv2.COLOR_RGB2BGR)


def load_photo(path: Path) -> Frame | None:
    """None if the file is in no photo format."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return _to_bgr(image)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise CompanionError(
            _("«{path}» has more than {n} megapixels; use a smaller copy.", path=path, n=MAX_MEGAPIXELS)
        ) from None
    except Exception as error:  # Pillow's decoders raise half a dozen kinds for damaged files
        raise unreadable(path) from error
