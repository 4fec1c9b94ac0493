"""Loads modules through slangtorch on an NVIDIA GPU, and holds their results against PyTorch's own.

    SLANGC_PATH=target/release/argotc python3 tests/torch/check.py [NAME]...

Without `SLANGC_PATH` it checks slangtorch's own compiler, for comparison.
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import slangtorch
import torch

ONE = (1, 1, 1)


def close(actual, expected, tolerance=1e-4):
    torch.testing.assert_close(actual, expected, rtol=tolerance, atol=tolerance)


def refuses(name, launch):
    try:
        launch()
    except (RuntimeError, TypeError) as error:
        assert name in str(error) or "SLANGC_PATH" not in os.environ, error
    else:
        assert "SLANGC_PATH" not in os.environ, f"`{name}` was accepted"


def as_function(kernel, names, shape, sizes, **constants):
    """The kernel as a differentiable function of the tensors `names`, whose result is its `output`."""

    class Function(torch.autograd.Function):
        @staticmethod
        def forward(context, *inputs):
            output = torch.zeros(shape, device="cuda")
            kernel(**dict(zip(names, inputs)), output=output, **constants).launchRaw(**sizes)
            context.save_for_backward(output, *inputs)
            return output

        @staticmethod
        def backward(context, gradient):
            output, *inputs = context.saved_tensors
            pairs = [(tensor, torch.zeros_like(tensor)) for tensor in inputs]
            output = (output.clone(), gradient.clone())
            kernel.bwd(**dict(zip(names, pairs)), output=output, **constants).launchRaw(**sizes)
            return tuple(pair[1] for pair in pairs)

    return Function.apply


def gradcheck(function, *inputs):
    inputs = [tensor.requires_grad_() for tensor in inputs]
    assert torch.autograd.gradcheck(function, inputs, eps=1e-2, atol=1e-2, rtol=1e-2, nondet_tol=1e-4)


def square(module):
    x, sizes = torch.randn(5, 3, device="cuda"), {"blockSize": (8, 8, 1), "gridSize": ONE}
    function = as_function(module.square, ["input"], x.shape, sizes, scale=2.0)
    close(function(x), 2 * x * x.sin())
    close(function(x.t().contiguous().t()), 2 * x * x.sin())
    output = (torch.zeros_like(x), torch.zeros_like(x))
    module.square.fwd(input=(x, torch.ones_like(x)), output=output, scale=2.0).launchRaw(**sizes)
    close(output[1], 2 * x.sin() + 2 * x * x.cos())
    for wrong in (x.cpu(), x.double(), x[0], x.view(5, 3, 1, 1, 1, 1)):
        refuses("input", lambda wrong=wrong: function(wrong))
    gradcheck(function, x)


def host(module):
    x = torch.randn(70, device="cuda")
    values, slopes, blocks = module.cubes(x, 32)
    close(values, x**3)
    close(slopes, 3 * x**2)
    assert blocks == 3
    refuses("input", lambda: module.cubes(x.cpu(), 32))


def arguments(module):
    output = torch.zeros(4, device="cuda")
    settings = {"output": output, "offset": (1, 2, 3), "weights": module.Weights(pair=[4, 5], isOn=True)}
    module.unpack(settings=settings, range=(2, 9), wide=0.5).launchRaw(blockSize=ONE, gridSize=ONE)
    assert output.tolist() == [3, 5, 7, 0.5], output


def groups(module):
    points, total = torch.randn(64, 3, device="cuda"), torch.zeros(1, device="cuda")
    counts = torch.zeros(3, dtype=torch.int32, device="cuda")
    module.sums(points=points, total=total, counts=counts).launchRaw(blockSize=(64, 1, 1), gridSize=ONE)
    close(total[0], points.norm(dim=1).sum())
    assert counts.tolist() == [22, 21, 21]


def loops(module):
    x, weights = torch.randn(6, 4, device="cuda"), torch.randn(4, device="cuda")
    function = as_function(module.layer, ["input", "weights"], (6,), {"blockSize": (32, 1, 1), "gridSize": ONE})
    state = torch.zeros(6, device="cuda")
    for k in range(4):
        state = (state + x[:, k] * weights[k]).tanh()
    close(function(x, weights), state)
    gradcheck(function, x, weights)


def halves(module):
    x = torch.randn(8, device="cuda").half()
    output, signs = torch.zeros_like(x), torch.zeros(8, dtype=torch.uint8, device="cuda")
    module.narrow(input=x, output=output, signs=signs).launchRaw(blockSize=(8, 1, 1), gridSize=ONE)
    close(output, x * 2 + x[0] + 1, 1e-2)
    close(signs, (x > 0).to(torch.uint8))


def wrappers(module):
    sizes, zeros = {"blockSize": (64, 1, 1), "gridSize": ONE}, lambda *shape: torch.zeros(shape, device="cuda")
    x, factor = torch.randn(64, device="cuda").half(), torch.full((1,), 3.0, device="cuda").double()
    output, slopes, slope = zeros(64), zeros(64), zeros(1)
    module.scale(input=x, factor=factor, output=output).launchRaw(**sizes)
    close(output, 3 * x.float())
    module.scale.bwd(input=(x, slopes), factor=(factor, slope), output=(output, zeros(64) + 1)).launchRaw(**sizes)
    close(slopes, zeros(64) + 3)
    close(slope[0], x.float().sum())
    pairs, slopes = torch.randn(64, 2, device="cuda"), zeros(64, 2)
    module.clip.bwd(input=(pairs, (slopes,)), output=(output, zeros(64) + 1)).launchRaw(**sizes)
    close(slopes, pairs.flip(1).clamp(-1, 1))


def main():
    checks = {check.__name__: check for check in (square, host, arguments, groups, loops, halves)}
    # slangc gives Python one name for every kind of `DiffTensorView`, so a module of its own can have only one.
    if "SLANGC_PATH" in os.environ:
        checks["wrappers"] = wrappers
    torch.manual_seed(1)
    for name in sys.argv[1:] or checks:
        with tempfile.TemporaryDirectory() as folder:
            source = shutil.copy(Path(__file__).with_name(f"{name}.slang"), folder)
            start = time.perf_counter()
            module = slangtorch.loadModule(source)
            print(f"{name}: loaded in {time.perf_counter() - start:.1f} s", flush=True)
            checks[name](module)
            print(f"{name}: right", flush=True)


main()
