#!/usr/bin/env python3
"""Rewrites build/order.txt, the functions that small shaders run, from a release build. It needs valgrind.

Run it now and then: a function that the list misses only costs the command a page fault.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ["spirv", "glsl", "hlsl", "metal", "wgsl"]
# The two ends of a symbol nearly always tell it from the others.
KEPT_CHARACTERS = 50
# The samples give no warning and take no flags, and are not in HLSL's style, as shaders in real builds often are.
BUILT = {
    "common.h": """
#ifndef COMMON
#define COMMON
#define SCALED(x) ((x) * SCALE)
#if defined(__cplusplus) || SCALE < 1
#error not for the host
#endif
#endif
""",
    "built.hlsl": """
#include "common.h"
Texture2D image : register(t1);
SamplerState nearest : register(s1);
cbuffer Constants : register(b0) { float4x4 transform; };
struct Output { float4 color : SV_TARGET; };
Output main([[vk::location(0)]] float2 at : TEXCOORD0)
{
    Output output = (Output)0;
    output.color = mul(transform, image.Sample(nearest, SCALED(at)));
    return output;
}
""",
}
BUILT_FLAGS = "-lang hlsl -entry main -stage fragment -profile sm_6_5 -I . -DSCALE=2 -matrix-layout-row-major"


def pattern(symbol: str) -> str:
    """Leaves out the crates' hashes, which change with the toolchain, and the references that count past them."""
    plain = re.sub(r"Cs[0-9A-Za-z]{9,11}_|B[0-9A-Za-z]{0,2}_", "*", symbol.split(".")[0])
    if len(plain) > 2 * KEPT_CHARACTERS:
        plain = f"{plain[:KEPT_CHARACTERS]}*{plain[-KEPT_CHARACTERS:]}"
    return re.sub(r"\*+", "*", plain)


def functions_run(argotc: str, shader: Path, target: str) -> set[str]:
    """Empty where the target cannot have the shader."""
    entry = re.findall(r"\[shader\([^{]*?(\w+)\s*\([^{]*\{", re.sub(r"\[(?!shader)[^\]]*\]+", "", shader.read_text()))
    with tempfile.TemporaryDirectory() as scratch:
        profile = Path(scratch, "profile")
        valgrind = ["valgrind", "--tool=callgrind", "--demangle=no", f"--callgrind-out-file={profile}"]
        flags = BUILT_FLAGS.split() if shader.name in BUILT else ["-entry", entry[-1]] if entry else []
        command = [*valgrind, argotc, *flags, str(shader), "-target", target, "-o", f"{scratch}/output"]
        if subprocess.run(command, capture_output=True, check=False).returncode != 0:
            return set()
        return {pattern(symbol) for symbol in re.findall(r"(?m)^c?fn=\(\d+\) (_R[^'\n]*)", profile.read_text())}


def group_of(shares: dict[str, float]) -> str:
    """From the share of each target's shaders that run a function."""
    if len(shares) == 1:
        return next(iter(shares))
    if "spirv" not in shares:
        return "text"
    return "most" if shares["spirv"] >= 0.5 else "some"


def main() -> None:
    argotc = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/argotc")
    for name, text in BUILT.items():
        (ROOT / "target" / name).write_text(text)
    shaders = [*ROOT.glob("shaders/**/*.slang"), *ROOT.glob("tests/pipelines/*.slang"), ROOT / "target/built.hlsl"]
    shares: dict[str, dict[str, float]] = defaultdict(dict)
    for target in TARGETS:
        runs = [run for shader in shaders if (run := functions_run(argotc, shader, target))]
        for function, count in Counter(function for run in runs for function in run).items():
            shares[function][target] = count / len(runs)
    lines = ["# Written by scripts/order_code.py."]
    for group in ["some", "spirv", "most", "text", *TARGETS[1:]]:
        lines += [f"# {group}", *sorted(function for function in shares if group_of(shares[function]) == group)]
    (ROOT / "build/order.txt").write_text("\n".join(lines) + "\n")


main()
