"""Loads a photo as 8-bit BGR, the right way up, in bounded memory."""

import math
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from companion._errors import CompanionError
from companion._i18n import _
from companion.dice_vision._types import Frame

MAX_MEGAPIXELS = 110
MAX_WEBP_MEGAPIXELS = 40  # its decoder holds four copies of the picture
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "PPM")
_STRIP = 256  # rows that are converted at a time
_WORST_BYTES_A_PIXEL = 16


class TooLargeError(Exception):
    """The photo is over `megapixels`; or, if that is None, over what the free memory holds."""

    def __init__(self, megapixels: int | None) -> None:
        self.megapixels = megapixels


class DamagedError(Exception):
    pass


def unreadable(path: Path) -> CompanionError:
    return CompanionError(
        _("«{path}» is damaged or is no picture or video; give a JPEG, PNG, WebP or MP4 file.", path=path)
    )


def too_many_pixels(path: Path, most: int) -> CompanionError:
    return CompanionError(_("«{path}» has more than {n} megapixels; use a smaller copy.", path=path, n=most))


def _to_rgb(image: Image.Image, brightest: float) -> Image.Image:
    if brightest:  # Pillow would clip deep levels to 255
        image = Image.fromarray(cv2.convertScaleAbs(np.asarray(image, np.float32), alpha=255 / brightest))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return image.convert("RGB")


def _decoded(image: Image.Image, most_pixels: int) -> tuple[Frame, int]:
    full_side = max(image.size)
    scale = 2 ** max(0, math.ceil(math.log(image.width * image.height / most_pixels, 4)))
    image.draft(None, (max(1, image.width // scale), max(1, image.height // scale)))  # only a JPEG can
    image.load()
    left = scale // round(full_side / max(image.size))
    width, height = image.size
    strips = [(0, top, width, min(top + _STRIP, height)) for top in range(0, height, _STRIP)]
    deep = image.mode.startswith(("I", "F"))
    brightest = max(1e-6, *(float(np.asarray(image.crop(box)).max()) for box in strips)) if deep else 0
    small = Image.new("RGB", (-(-width // left), -(-height // left)))
    for box in strips:
        small.paste(_to_rgb(image.crop(box), brightest).reduce(left), (0, box[1] // left))
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    image.close()
    ImageOps.exif_transpose(small, in_place=True)
    return cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR), scale


def _fits_in_memory(pixels: float) -> bool:
    try:
        np.empty(int(pixels) * _WORST_BYTES_A_PIXEL, np.uint8)
    except MemoryError:
        return False
    return True


def load_photo(file: Path | BinaryIO, most_pixels: int) -> tuple[Frame, int] | None:
    """The photo, halved until it has at most `most_pixels`, and the factor by which it shrank.

    None if the file is in no photo format. Raises `TooLargeError` or `DamagedError`.
    """
    pixels = MAX_WEBP_MEGAPIXELS * 1e6  # a WebP takes its memory before it tells its size
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            pixels = image.width * image.height
            limit = MAX_WEBP_MEGAPIXELS if image.format == "WEBP" else MAX_MEGAPIXELS
            if pixels <= limit * 1e6:
                return _decoded(image, most_pixels)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        limit = MAX_MEGAPIXELS
    except Exception as error:
        # Pillow's decoders raise half a dozen kinds, and the same ones for damage as for want of memory.
        if isinstance(error, MemoryError) or not _fits_in_memory(pixels):
            raise TooLargeError(None) from error
        raise DamagedError from error
    raise TooLargeError(limit)
