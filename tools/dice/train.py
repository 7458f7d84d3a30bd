"""Train one network on the shards in a folder, going on from its checkpoint, and export it there.

python -m tools.dice.train WORK_DIR NETWORK STEPS SHARDS [--cool STEPS] [--stop STEP] [--pace P]

With no checkpoint, it starts from the exported network in the folder if there is one, or else from nothing.
"""

import argparse
import copy
import pickle
import random
import time
import warnings
from collections import Counter
from pathlib import Path

import cv2
import torch

from companion.dice_vision._networks import CROP
from tools.dice.batches import PATCH, batches, doubted_samples, face_samples, finder_sample, stack_samples
from tools.dice.generate import load
from tools.dice.models import Arbiter, Faces, Finder, Stacks
from tools.dice.resume import load_exported

SAVE_EVERY = 1000
SETTLE = 60  # steps in which only the layers that were not exported learn
MODELS = {"finder": Finder, "faces": Faces, "stacks": Stacks, "arbiter": Arbiter}


class Muon(torch.optim.Optimizer):
    """Momentum whose update is made orthogonal (Keller Jordan's method).

    PyTorch's own takes no convolutions.
    """

    def __init__(self, parameters, lr, decay):
        super().__init__(parameters, {"lr": lr, "decay": decay})

    @torch.no_grad()
    def step(self):
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.mul_(0.92).add_(weight.grad)
                update = weight.grad.add(momentum, alpha=0.92).flatten(1)
                update = update / (update.norm() + 1e-7)
                for _ in range(4):
                    gram = update @ update.T
                    update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
                weight.mul_(1 - group["lr"] * group["decay"]).sub_(
                    update.view(weight.shape), alpha=group["lr"]
                )


def export(model, path):
    finder = isinstance(model, Finder)
    side, free = (PATCH, {"pixels": {2: "height", 3: "width"}}) if finder else (CROP, None)
    draft = path.with_suffix(".draft")
    with warnings.catch_warnings(action="ignore"):
        example = torch.zeros(1, 3, side, side)
        torch.onnx.export(
            model.eval(),
            example,
            draft,
            input_names=["pixels"],
            dynamic_axes=free,
            dynamo=False,
            opset_version=13,
        )
    draft.replace(path)


def _stream(work, name, shards, rng):
    scenes, mistakes, paths = [], [], sorted(work.glob("*.scenes"))[:shards]
    for path in paths:
        shard, mined = load(path), path.with_suffix(".mistakes")
        scenes += shard
        mistakes += pickle.loads(mined.read_bytes()) if mined.exists() else [[]] * len(shard)
    if name == "finder":
        return batches(rng, len(scenes), lambda i: finder_sample(rng, scenes[i]), 16, 16)
    if name == "arbiter":
        doubts = [each for path in paths for each in load(path.with_suffix(".doubts"))]
        return batches(rng, len(scenes), lambda i: doubted_samples(rng, scenes[i], doubts[i]), 128, 5120)
    if name == "stacks":
        return batches(rng, len(scenes), lambda i: stack_samples(rng, scenes[i]), 128, 2560)
    return batches(rng, len(scenes), lambda i: face_samples(rng, scenes[i], mistakes[i]), 128, 2560)


def _start_from(model, path, stream):
    pixels = torch.cat([torch.from_numpy(next(stream)[0]) for _ in range(8)])
    load_exported(model, path, pixels.permute(0, 3, 1, 2))
    helpers = [p for name, p in model.named_parameters() if name.startswith(("pips", "beneath"))]
    if helpers:
        optimiser = torch.optim.Adam(helpers, 0.03)
        for _step in range(SETTLE):
            _learn(model, next(stream))
            optimiser.step()


def _learn(model, batch):
    """Leave the batch's gradients in the model, and return its losses."""
    pixels, *targets = map(torch.from_numpy, batch)
    losses = model.losses(pixels.permute(0, 3, 1, 2), *targets)
    model.zero_grad()
    sum(losses.values()).backward()
    return losses


def train(work, name, steps, shards, cool=0, stop=None, pace=1.0):
    """Train on the first `shards` to step `steps`, or `stop`.

    The rate is `pace` times the usual one, and falls over the last `cool` steps.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    model = MODELS[name]().to(memory_format=torch.channels_last)
    average = copy.deepcopy(model)
    wide = [p for p in model.parameters() if p.ndim > 1 and len(p) > 22 and p.shape[1] > 3]
    rest = [p for p in model.parameters() if all(p is not other for other in wide)]
    optimisers = {Muon(wide, 0.012, 0.03): 0.012, torch.optim.AdamW(rest, 0.003, weight_decay=0.01): 0.003}
    parts, checkpoint, done = [model, average, *optimisers], work / f"{name}.pt", 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    stream, totals = _stream(work, name, shards, random.Random(f"{name} {done}")), Counter()
    if not done and (work / f"{name}.onnx").exists():
        _start_from(model, work / f"{name}.onnx", stream)
        average.load_state_dict(model.state_dict())
    for step in range(done + 1, (stop or steps) + 1):
        losses = _learn(model, next(stream))
        for optimiser, rate in optimisers.items():
            share = min(1, step / 50, (steps - step + 1) / max(cool, 1))
            optimiser.param_groups[0]["lr"] = rate * pace * share
            optimiser.step()
        totals.update({key: loss.item() for key, loss in losses.items()})
        if step % 5 == 0:
            for mean, now in zip(average.state_dict().values(), model.state_dict().values(), strict=True):
                if mean.is_floating_point():
                    mean.lerp_(now, max(0.025, 30 / (step + 25)))
        if step % SAVE_EVERY == 0 or step == steps:
            torch.save((step, [part.state_dict() for part in parts]), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            export(average, work / f"{name}.onnx")
            means = " ".join(f"{key} {total / (step - done):.3f}" for key, total in totals.items())
            print(f"{name} step {step}, {time.process_time():.0f} s: {means}", flush=True)
            totals, done = Counter(), step


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("name", choices=MODELS)
    parser.add_argument("steps", type=int)
    parser.add_argument("shards", type=int)
    parser.add_argument("--cool", type=int, default=0)
    parser.add_argument("--stop", type=int)
    parser.add_argument("--pace", type=float, default=1.0)
    train(**vars(parser.parse_args()))
