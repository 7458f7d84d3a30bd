"""The networks and their losses."""

import torch
from torch import nn
from torch.nn import functional as F

from companion.dice_vision import _networks as spec


def _conv(inputs, outputs, stride=1, kernel=3):
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width, depth=1):
        super().__init__()
        self.body = nn.Sequential(*(_conv(width, width) for _ in range(depth)))

    def forward(self, x):
        return x + self.body(x)


def _masked_mean(loss, weight):
    return (loss * weight).sum() / weight.sum().clamp(min=1)


class Finder(nn.Module):
    """For each cell: is a top face near, where and how large; and is this a hand."""

    def __init__(self):
        super().__init__()
        self.fine = nn.Sequential(
            _conv(3, 16, 2, 4), _conv(16, 32, 2), _Residual(32), _conv(32, 48, 2), _Residual(48)
        )
        self.coarse = nn.Sequential(_conv(48, 64, 2), _Residual(64, 2), _conv(64, 48, kernel=1))
        self.head = nn.Sequential(_conv(48, 48), nn.Conv2d(48, 5, 1))
        self.head[-1].bias.data = torch.tensor([-3.0, 0, 0, 0, -4])

    def forward(self, x):
        fine = self.fine(x)
        return self.head(fine + F.interpolate(self.coarse(fine), scale_factor=2.0))

    def losses(self, pixels, target, counted):
        out, found = self(pixels).float(), target[:, spec.FOUND]
        miss = F.binary_cross_entropy_with_logits(out[:, spec.FOUND], found, reduction="none")
        box = F.smooth_l1_loss(out[:, 1:4], target[:, 1:4], reduction="none", beta=0.05)
        return {
            "found": (miss * counted).mean() * 16,
            "shift": _masked_mean(box[:, :2].sum(1), found) * 1.5,
            "size": _masked_mean(box[:, 2], found) * 1.5,
            "hand": F.binary_cross_entropy_with_logits(out[:, spec.HAND], target[:, spec.HAND]) * 4,
        }


class Faces(nn.Module):
    """All that can be told of the die in the middle of a crop.

    It also marks the top face's pips and any die beneath, but only because that helps it to learn.
    """

    def __init__(self):
        super().__init__()
        self.trunk = nn.Sequential(
            _conv(3, 32, 2, 4),
            _conv(32, 48, 2),
            _Residual(48),
            _conv(48, 64, 2),
            _Residual(64),
            _Residual(64),
            _Residual(64),
            _Residual(64),
        )
        self.head = nn.Sequential(
            _conv(64, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * 9, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
            nn.Linear(192, spec.COLUMNS),
        )
        self.pips = nn.Sequential(nn.Conv2d(64, 4, 1), nn.PixelShuffle(2))
        self.beneath = nn.Sequential(nn.Conv2d(64, 4, 1), nn.PixelShuffle(2))

    def forward(self, x):
        return self.head(self.trunk(x))

    def losses(self, pixels, face, colour, flaws, pose, marks):
        """A negative class or flaw is not known, and is not counted."""
        features = self.trunk(pixels)
        out, plain = self.head(features).float(), ((face > 0) & (flaws[:, 3] == 0)).float()
        chances = out[:, spec.FACE].log_softmax(1)
        some_die = -chances[:, 1:].logsumexp(1)
        exact = -chances.gather(1, face.clamp(min=0)[:, None])[:, 0] - 0.004 * chances.mean(1)
        flawed = F.binary_cross_entropy_with_logits(out[:, spec.FLAWS], flaws.clamp(min=0), reduction="none")
        off = F.smooth_l1_loss(out[:, spec.TILT.start :], pose, reduction="none", beta=0.04)
        drawn = torch.cat([self.pips(features), self.beneath(features)], 1).float() - 3
        return {
            "face": torch.where(face < 0, some_die, exact).mean(),
            "colour": F.cross_entropy(out[:, spec.COLOUR], colour, ignore_index=-1) * 0.3,
            "flaws": _masked_mean(flawed, (flaws >= 0) * torch.tensor([1, 2, 0.6, 0.5])) * 2.6,
            "tilt": _masked_mean(off[:, :2].sum(1), plain) * 1.2,
            "shift": _masked_mean(off[:, 2:].sum(1), plain) * 0.6,
            "pips": F.binary_cross_entropy_with_logits(drawn[:, 0], marks[:, 0]) * 4,
            "beneath": F.binary_cross_entropy_with_logits(drawn[:, 1], marks[:, 1]) * 6,
        }


class Arbiter(Faces):
    """A face network that gives only the value or "no die", and learns from what the first one doubts."""

    def forward(self, x):
        return super().forward(x)[:, spec.FACE]

    def losses(self, *batch):
        losses = super().losses(*batch)
        return {name: losses[name] for name in ("face", "pips")}


class Stacks(nn.Module):
    """Whether a die lies on another. The face network has too much else to learn, and only suspects it."""

    def __init__(self):
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 24, 2, 4), _conv(24, 32, 2), _Residual(32))
        self.coarse = nn.Sequential(
            _conv(32, 48, 2), *(_Residual(48) for _ in range(3)), _conv(48, 32, kernel=1)
        )
        self.joined = _conv(32, 32)
        self.head = nn.Sequential(_conv(32, 32, 2), _conv(32, 32, 2), nn.Flatten(), nn.Linear(32 * 9, 1))
        self.beneath = nn.Conv2d(32, 1, 1)

    def _features(self, x):
        fine = self.fine(x)
        return self.joined(fine + F.interpolate(self.coarse(fine), scale_factor=2.0))

    def forward(self, x):
        return self.head(self._features(x))

    def losses(self, pixels, stacked, marks):
        features = self._features(pixels)
        drawn = self.beneath(features)[:, 0].float() - 3
        return {
            "stacked": F.binary_cross_entropy_with_logits(self.head(features)[:, 0].float(), stacked),
            "beneath": F.binary_cross_entropy_with_logits(drawn, marks) * 12,
        }
