"""Random cameras and lights, and what a lens and a sensor do to the light."""

import math

import cv2
import numpy as np

from tools.dice.raytrace import View
from tools.dice.textures import clouds, white_noise


def _direction(azimuth, slant):
    return np.array(
        [math.cos(azimuth) * math.sin(slant), math.sin(azimuth) * math.sin(slant), math.cos(slant)]
    )


def random_view(rng, shape, die_pixels, slant, roll, distance, glare=0.12):
    """A camera aimed at the origin, `slant` radians off the vertical. `glare` is the chance of it."""
    u = rng.uniform
    azimuth = u(0, math.tau)
    forward = -_direction(azimuth, slant)
    right = np.array([-math.sin(azimuth), math.cos(azimuth), 0])
    down = np.cross(forward, right)
    c, s = math.cos(roll), math.sin(roll)
    towards = np.array([_direction(u(0, math.tau), u(0.1, 1.2)) for _ in range(2)])
    softness = [math.exp(u(-3, -0.6)) for _ in range(2)]
    if rng.random() < glare:  # the lamp is mirrored in the top faces
        towards[0] = _direction(azimuth + math.pi + u(-0.4, 0.4), abs(slant + u(-0.25, 0.25)))
        softness[0] = u(0.2, 0.55)
    tints = [np.array([1 - warm, 1, 1 + warm]) for warm in (rng.gauss(0, 0.07) for _ in range(3))]
    strip = _direction(u(0, math.tau), u(0.85, 1.45))
    # A tube mirrored in the flat faces would hide every pip, so it hangs to one side.
    streaks = abs(strip @ (forward * (1, 1, -1))) > 0.3 and rng.random() < 0.75
    return View(
        eye=-forward * distance,
        basis=np.array([c * right + s * down, c * down - s * right, forward]),
        focal=die_pixels * (distance - 1),
        texel=die_pixels * u(0.55, 1.1),
        reach=max(shape) / die_pixels * 0.8 / math.cos(slant) + 1,
        ambient=tints[0] * u(0.12, 0.9),
        towards=towards,
        power=np.array([tints[1] * u(0.15, 1), tints[2] * rng.choice((0, u(0.1, 0.5)))]),
        softness=softness,
        table_gloss=rng.choice((0, 0, u(0, 0.6))),
        occlusion=u(0.4, 1),
        strip=strip,
        strip_power=u(6, 40) * streaks,
    )


def light_as_in_a_studio(rng, view):
    """Light from all round, which leaves hardly a shadow, and two small lamps that glint in round things."""
    u = rng.uniform
    view.ambient = view.ambient / view.ambient[1] * u(0.8, 1.3)
    view.occlusion, view.strip_power = u(0, 0.4), 0
    view.power = np.ones((2, 3)) * rng.choice((u(0, 0.08), u(0.1, 0.4)))
    view.softness = [u(0.03, 0.2)] * 2


def dazzle(rng, view):
    """Move the main lamp to where the top faces mirror it, or nearly: whole if flat, in a patch if domed."""
    softness = math.exp(rng.uniform(-2.6, -0.8))
    off = np.array([rng.gauss(0, 1), rng.gauss(0, 1), 0]) * (0.06 + 0.4 * softness)
    towards = view.basis[2] * (1, 1, -1) + off
    view.towards[0], view.softness[0] = towards / np.linalg.norm(towards), softness


def hang_tube_overhead(rng, view):
    """A thin tube that the top faces almost mirror: it draws bright lines on them and round their pips."""
    mirrored = view.basis[2] * (1, 1, -1)
    across = np.cross(mirrored, _direction(rng.uniform(0, math.tau), math.pi / 2))
    view.strip = across / np.linalg.norm(across) + mirrored * rng.uniform(-0.2, 0.2)
    view.strip_width = rng.uniform(0.008, 0.035)
    view.strip_power = rng.uniform(8, 45)


def _uneven(rng, shape, harsh):
    """Fall-off across the table, and the shadow of somebody's head or phone."""
    small = (shape[0] // 4, shape[1] // 4)
    light = np.exp(clouds(rng, small, max(small) * rng.uniform(0.6, 1.5)) * rng.uniform(0, 0.35))
    if rng.random() < 0.25:
        shadow = (clouds(rng, small, max(small) / 2) * rng.uniform(2, 15)).clip(0, 1)
        light *= 1 - shadow * rng.uniform(0.2, 0.8 if harsh else 0.6)
    return cv2.resize(light, shape[::-1])


def smear(rng, image, pixels):
    """Motion blur, or a lens out of focus."""
    if rng.random() < 0.35:
        return cv2.GaussianBlur(image, (0, 0), pixels * 0.3)
    half, angle = int(pixels / 2) + 1, rng.uniform(0, math.pi)
    kernel = np.zeros((2 * half + 1,) * 2, np.float32)
    reach = np.array([math.cos(angle), math.sin(angle)]) * pixels / 2
    cv2.line(kernel, *((half + sign * reach).round().astype(int).tolist() for sign in (-1, 1)), 1)
    return cv2.GaussianBlur(
        cv2.filter2D(image, -1, kernel / kernel.sum()), (0, 0), rng.uniform(0.3, 1 + pixels / 6)
    )


def photograph(rng, light, view, die_pixels, harsh):
    """An 8-bit picture. `harsh` allows worse exposure and focus than a game would put up with."""
    u, shape = rng.uniform, light.shape[:2]
    white = view.ambient[1] + float(view.power[:, 1] @ view.towards[:, 2])
    stops = rng.choice((u(-0.7, 0.5), u(-0.7, 0.5), u(-2.5, 1.8) if harsh else u(-2.6, 0.5)))
    warm, green = rng.choice((rng.gauss(0, 0.1), u(-0.25, 0.5))), rng.gauss(0, 0.05)
    gains = np.array([math.exp(-1.2 * warm), 1 + green, math.exp(0.6 * warm)]) * 2**stops / white
    light = cv2.multiply(light, cv2.merge([_uneven(rng, shape, harsh)] * 3))
    softest = die_pixels * (0.045 if harsh else 0.025)
    light = cv2.GaussianBlur(light, (0, 0), rng.choice((0.3, u(0.3, 0.7), u(0.3, max(softest, 0.5)))))
    levels = cv2.convertScaleAbs(cv2.sqrt(cv2.transform(light, np.diag(gains))), alpha=200)
    tone = (np.arange(256) / 200) ** (2 / u(1.7, 2.5))
    knee = rng.choice((20, u(3, 8)))
    tone /= (1 + tone**knee) ** (1 / knee)
    tone += u(-0.1, 0.6) * (tone * tone * (3 - 2 * tone) - tone)
    veil = rng.choice((0, 0, u(0, 0.12)))
    picture = cv2.LUT(levels, ((tone * (1 - veil) + veil) * 255).astype(np.float32))
    grain = white_noise(rng, *shape)
    speckle = cv2.merge([cv2.blur(white_noise(rng, *shape), (2, 2)) + grain * 0.7 for _ in range(3)])
    picture = cv2.scaleAdd(speckle, rng.choice((u(0, 2.5), u(0, 9 if harsh else 5))), picture)
    sharpen = rng.choice((0, u(0, 0.8), u(0, 1.6)))
    halo = cv2.GaussianBlur(picture, (0, 0), u(0.8, 1.8))
    return cv2.addWeighted(picture, 1 + sharpen, halo, -sharpen, 0, dtype=cv2.CV_8U)
