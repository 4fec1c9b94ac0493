"""dawn FILE...

Has Dawn, the WebGPU of Chrome, compile each WGSL file, and prints why it refuses any.
"""

import sys
from pathlib import Path

import wgpudawn

FEATURES = {"shader-f16", "subgroups", "clip-distances", "dual-source-blending", "primitive-index"}


def main(paths: list[str]) -> int:
    adapter = wgpudawn.gpu.enumerate_adapters_sync()[0]
    device = adapter.request_device_sync(required_features=sorted(FEATURES & adapter.features))
    status = 0
    for path in paths:
        try:
            device.create_shader_module(code=Path(path).read_text())
        except wgpudawn.GPUError as error:
            print(f"{path}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
