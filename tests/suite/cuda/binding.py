"""Calls the built bindings, with a stand-in for PyTorch."""

import ctypes
import importlib
import math
import struct
import sys
import types

launches = []


class Tensor:
    def __init__(self, *shape, dtype="float32", device="cuda"):
        self.shape, self.dtype, self.device, self.is_cuda = shape, dtype, device, device == "cuda"

    def size(self, axis):
        return self.shape[axis]

    def stride(self):
        return tuple(math.prod(self.shape[axis + 1 :]) for axis in range(len(self.shape)))

    def data_ptr(self):
        return 4096

    def get_device(self):
        return 1

    def fill_(self, value):
        self.filled = value


torch = sys.modules["torch"] = types.ModuleType("torch")
torch.Tensor, torch.float32 = Tensor, "float32"
torch.empty = lambda shape, **options: Tensor(*shape, **options)
torch.empty_like = lambda other: Tensor(*other.shape)
torch._C = types.SimpleNamespace(_cuda_getCurrentRawStream=lambda device: 70 + device)
torch.launched = lambda name, at, device, stream: launches.append((name, ctypes.string_at(at, 120), device, stream))
square, host, arguments = (importlib.import_module(name) for name in ("square", "host", "arguments"))


def error_of(function, *values):
    try:
        function(*values)
    except (RuntimeError, TypeError) as error:
        return str(error)
    return "accepted"


def pair(tensor):
    return (tensor, (Tensor(1),))


names = ("__blockSize", "__gridSize", "input", "output", "scale")
assert square.__funcinfo__square() == (names, ("DiffTensorView",) * 2 + ("",), "square_fwd_diff", "square_bwd_diff")
assert square.__typeinfo__DiffTensorView() == (("primal", "diff"), ("", "AtomicAdd"))
square.square((8, 4, 1), (2, 1, 1), pair(Tensor(5, 3)), pair(Tensor(5, 3)), 2)
name, given, device, stream = launches.pop()
assert (name, device, stream) == ("square", 1, 71)
assert struct.unpack_from("6IQ11I", given) == (2, 1, 1, 8, 4, 1, 4096, 12, 4, 0, 0, 0, 5, 3, 0, 0, 0, 2)
for wrong, words in [
    (Tensor(5, 3, device="cpu"), "must be on a CUDA device, not on cpu"),
    (Tensor(5, 3, dtype="float64"), "must be a tensor of float32, not of float64"),
    (Tensor(5), "must have 2 to 5 dimensions, not 1"),
    (7, "must be a tensor, not a int"),
]:
    error = error_of(square.square, (1, 1, 1), (1, 1, 1), pair(Tensor(5, 3)), pair(wrong), 2)
    assert error == f"`output.primal` {words}", error

values, slopes, blocks = host.cubes(Tensor(70), 32)
assert (values.filled, slopes.shape, blocks) == (0, (70,), 3)
assert struct.unpack_from("6I", launches.pop()[1]) == (3, 1, 1, 32, 1, 1)
assert error_of(host.cubes, Tensor(70, device="cpu"), 32).startswith("`input` must be on a CUDA device")
assert error_of(host.cubes, Tensor(70), 1 << 40).startswith("`blockSize` cannot hold")

assert arguments.__typeinfo__Weights() == (("pair", "isOn"), ("Array__2", ""))
arguments.unpack((1, 1, 1), (1, 1, 1), (Tensor(4), (1, 2, 3), ((4, 5), True)), (2, 9), 0.5)
assert struct.unpack_from("5f?3x2id", launches.pop()[1], 80) == (1, 2, 3, 4, 5, True, 2, 9, 0.5)
assert not launches
