"""Fits 64 splats to a picture of a ring, with gradients from a Slang kernel.

SLANGC_PATH=target/release/argotc python3 examples/torch/train.py
"""

from pathlib import Path

import slangtorch
import torch

SIZE = 64
LAUNCH = {"blockSize": (16, 16, 1), "gridSize": (SIZE // 16, SIZE // 16, 1)}


def main() -> None:
    module = slangtorch.loadModule(str(Path(__file__).with_name("splats.slang")))
    axis = (torch.arange(SIZE, device="cuda") + 0.5) / SIZE - 0.5
    ring = torch.exp(-300 * (torch.hypot(axis[:, None], axis[None, :]) - 0.3) ** 2)

    torch.manual_seed(0)
    splats = torch.rand(64, 4, device="cuda")
    splats[:, 2:] = torch.tensor([5.0, 0.1])
    splats.grad = torch.zeros_like(splats)
    optimiser, picture = torch.optim.Adam([splats], lr=0.01), torch.zeros_like(ring)
    for step in range(501):
        module.draw(splats=splats, picture=picture).launchRaw(**LAUNCH)
        error = picture - ring
        if step % 100 == 0:
            print(f"step {step}: mean squared error {error.square().mean():.5f}")
        splats.grad.zero_()
        module.draw.bwd(splats=(splats, splats.grad), picture=(picture, 2 * error / error.numel())).launchRaw(**LAUNCH)
        optimiser.step()


if __name__ == "__main__":
    main()
