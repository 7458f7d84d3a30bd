"""Turns an exported network back into one that can be trained."""

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import nn

_ROW_NORM = 1.4  # about where weight decay holds a filter, so that a learning rate means what it did


def _layers(path):
    """The arrays of each layer, in the order in which the layers run."""
    graph = onnx.load(path).graph
    arrays = {array.name: torch.from_numpy(to_array(array).copy()) for array in graph.initializer}
    arrays |= {node.output[0]: arrays[node.input[0]].float() for node in graph.node if node.op_type == "Cast"}
    return [
        [arrays[name] for name in node.input if name in arrays]
        for node in graph.node
        if node.op_type in ("Conv", "MatMul", "Gemm", "BatchNormalization")
    ]


@torch.no_grad()
def load_exported(model, path, pixels):
    """Make `model` compute what the file does. `pixels` is a large batch of typical inputs.

    Export folds each batch norm into its convolution, so they are parted again as `pixels` pass through.
    """
    layers, biases = iter(_layers(path)), []

    def before(module, inputs):
        if isinstance(module, nn.BatchNorm2d):
            scale, bias = biases.pop()
            mean, variance = inputs[0].mean((0, 2, 3)), inputs[0].var((0, 2, 3))
            module.running_mean.copy_(mean)
            module.running_var.copy_(variance)
            module.weight.copy_(scale * (variance + module.eps).sqrt())
            module.bias.copy_(bias + scale * mean)
            return
        arrays = next(layers)
        if isinstance(module, nn.Conv2d) and module.bias is None:
            scale = arrays[0].flatten(1).norm(dim=1).clamp(min=1e-8) / _ROW_NORM
            biases.append((scale, arrays[1]))
            arrays = [arrays[0] / scale[:, None, None, None]]
        elif isinstance(module, nn.Linear) and module.bias is None:
            arrays = [arrays[0].T]
        for own, array in zip(module.state_dict().values(), arrays, strict=False):
            own.copy_(array)

    kinds = nn.Conv2d | nn.Linear | nn.BatchNorm1d | nn.BatchNorm2d
    hooks = [part.register_forward_pre_hook(before) for part in model.modules() if isinstance(part, kinds)]
    model.eval()(pixels)
    for hook in hooks:
        hook.remove()
    model.train()
