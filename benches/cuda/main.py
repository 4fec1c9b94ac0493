"""Our CUDA beside slangc's on an NVIDIA GPU: NVRTC's time, the kernels' times, and those through slangtorch.

    python3 benches/cuda/main.py target/release/argotc [nvrtc] [torch]

It needs PyTorch, CuPy and slangtorch, whose slangc is the peer.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cupy
import slangtorch
import torch
from cupy.cuda import nvrtc

HERE = Path(__file__).parent
COMPILERS = [str(Path(sys.argv[1]).resolve()), str(Path(slangtorch.__file__).with_name("bin") / "slangc")]
WIDTH, STEPS = 2048, 64
LAUNCHES_IN_A_BATCH, BATCHES = 20, 15

Work = Callable[[], object]


def seconds(work: Work, count: int) -> float:
    """For one of `count` runs in a row, until the GPU is done."""
    torch.cuda.synchronize()
    start = time.perf_counter()
    for _ in range(count):
        work()
    torch.cuda.synchronize()
    return (time.perf_counter() - start) / count


def race(works: list[Work], unit: float, count: int = LAUNCHES_IN_A_BATCH, batches: int = BATCHES) -> str:
    """Three cells: the time of each compiler's fastest batch, and their ratio. The two take turns."""
    ours, theirs = map(min, zip(*([seconds(work, count) for work in works] for _ in range(batches))))
    return f"{ours / unit:.1f} | {theirs / unit:.1f} | {ours / theirs:.2f}"


def header(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def check_agreement(name: str, ours: torch.Tensor, theirs: torch.Tensor) -> None:
    """Rounding may send a few threads another way."""
    if torch.isclose(ours, theirs, rtol=2e-3, atol=2e-3).float().mean() < 0.99:
        sys.exit(f"{name}: the two compilers give different results")


def ptx_of(code: str) -> bytes:
    program = nvrtc.createProgram(code, "kernel.cu", [], [])
    nvrtc.compileProgram(program, ["-arch=compute_80", "-std=c++17", "-w"])
    return nvrtc.getPTX(program)


def group_size(source: Path, folder: Path) -> list[int]:
    code, reflection = folder / "kernel.cu", folder / "kernel.json"
    subprocess.run([COMPILERS[0], source, "-o", code, "-reflection-json", reflection], check=True)
    return json.loads(reflection.read_text())["entryPoints"][0]["threadGroupSize"]


def compute_shaders(folder: Path) -> None:
    """The kernels of the CPU benchmark, through slangc's CUDA ABI."""
    header("kernel", "NVRTC on Argot's, ms", "on slangc's", "ratio", "Argot, µs", "slangc, µs", "ratio")
    settings = torch.tensor([WIDTH, STEPS], dtype=torch.int32, device="cuda")
    source = torch.rand(4 * WIDTH**2, device="cuda")
    result = torch.zeros_like(source)
    parameters = [settings.data_ptr(), source.data_ptr(), len(source), result.data_ptr(), len(result)]
    for path in sorted((HERE.parent / "cpu/kernels").glob("*.slang")):
        text = path.read_text()
        # slangc does not have Argot's own modules, and only buffers are bound here.
        if "[numthreads(" not in text or "import argot." in text or "Texture2D" in text:
            continue
        x, y, _ = group_size(path, folder)
        grid = (WIDTH**2 // x,) if y == 1 else (WIDTH // x, WIDTH // y)
        builds: list[Work] = []
        launches: list[Work] = []
        results = []
        for index, compiler in enumerate(COMPILERS):
            flags = ["-entry", "computeMain", "-stage", "compute", "-target", "cuda"]
            code = subprocess.check_output([compiler, str(path), *flags], text=True)
            ptx = folder / f"{path.stem}{index}.ptx"
            ptx.write_bytes(ptx_of(code))
            module = cupy.RawModule(path=str(ptx))
            cupy.ndarray(5, "uint64", module.get_global("SLANG_globalParams"))[:] = cupy.array(parameters, "uint64")
            builds.append(partial(ptx_of, code))
            launches.append(partial(module.get_function("computeMain"), grid, (x, y), ()))
            result.zero_()
            launches[-1]()
            results.append(result[: WIDTH**2].clone())
        check_agreement(path.stem, *results)
        print(f"| {path.stem} | {race(builds, 1e-3, 1, 2)} | {race(launches, 1e-6)} |", flush=True)


def load_module(compiler: str, folder: Path) -> tuple[Any, float]:
    """Also gives the seconds that this first load took."""
    folder.mkdir()
    # This is what `SLANGC_PATH` sets as slangtorch is imported.
    sys.modules["slangtorch.slangtorch"].__dict__.update(slangcPath=compiler, _slangcPathOverride=True)
    source, start = shutil.copy(HERE / "tensors.slang", folder), time.perf_counter()
    return slangtorch.loadModule(source), time.perf_counter() - start


def launch(kernel: Any, tensors: dict[str, Any], rows: int) -> None:
    kernel(**tensors).launchRaw(blockSize=(256, 1, 1), gridSize=(rows // 256, 1, 1))


def torch_kernels(folder: Path) -> None:
    """With few rows, a time is that of the launch."""
    modules, (ours, theirs) = zip(*(load_module(it, folder / str(index)) for index, it in enumerate(COMPILERS)))
    print(f"\nThe first `loadModule` takes {ours:.1f} s, and {theirs:.1f} s with slangc.")
    header("kernel", "rows", "Argot, µs", "slangc, µs", "ratio")
    for name in ("square", "layer", "pendulum"):
        for rows in (256, 1 << 21):
            shapes = {"input": (rows, 16), "weights": (16,), "output": (rows,)}
            values = {key: torch.rand(shape, device="cuda") for key, shape in shapes.items()}
            pairs = {key: (value, torch.zeros_like(value)) for key, value in values.items()}
            kernels = [getattr(module, name) for module in modules]
            for title, chosen, tensors, result in [
                (name, kernels, values, values["output"]),
                (f"{name}.bwd", [kernel.bwd for kernel in kernels], pairs, pairs["input"][1]),
            ]:
                launches: list[Work] = [partial(launch, kernel, tensors, rows) for kernel in chosen]
                results = []
                for work in launches:
                    result.zero_()
                    pairs["output"][1].fill_(1)
                    work()
                    results.append(result.clone())
                check_agreement(title, *results)
                print(f"| {title} | {rows} | {race(launches, 1e-6)} |", flush=True)


def main() -> None:
    # NVRTC would otherwise remember what it has built.
    os.environ["CUDA_CACHE_DISABLE"] = "1"
    print(torch.cuda.get_device_name())
    for name, section in {"nvrtc": compute_shaders, "torch": torch_kernels}.items():
        if name in sys.argv[2:] or len(sys.argv) == 2:
            with tempfile.TemporaryDirectory() as folder:
                section(Path(folder))


main()
