"""Erodes one terrain with scarp and with Landlab's FastScape solver, and compares the results and the times.

    micromamba create -p DIR -c conda-forge landlab "setuptools<80"
    DIR/bin/python landlab_erosion.py path/to/scarp

Both are given the same uplift, that of an island, and drain to its shore.
Landlab has no hillslopes, no threshold and one hardness of rock.
"""
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from landlab import RasterModelGrid
from landlab.components import FastscapeEroder, PriorityFloodFlowRouter
from numpy.typing import NDArray

SIDE = 257
LOWLAND_UPLIFT, LOWLAND_HEIGHT = 0.2, 0.1  # As in gen/filters/erosion.cpp.
SETTLED = 1e-3  # The most that a step may still move the ground, as a root mean square over the relief.
MOST_STEPS = 200
SEA_SHARE = 0.35
REPEATS = 5
CHANNEL_AREA = 3e-4  # Of the whole square.
Heights = NDArray[np.float64]


def generate(scarp: str, *flags: str) -> tuple[Heights, float]:
    """The heights, and the least CPU time that the command took."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "heights.npy"
        times = []
        for _ in range(REPEATS):
            start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run([scarp, *flags, "-o", file], check=True, capture_output=True)
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start)
        return np.load(file).astype(float), min(times)


def routed(heights: Heights, is_sea: NDArray[np.bool_]) -> tuple[RasterModelGrid, PriorityFloodFlowRouter]:
    grid = RasterModelGrid(heights.shape, xy_spacing=1 / SIDE)
    grid.add_field("topographic__elevation", heights.ravel().copy(), at="node")
    grid.status_at_node[is_sea.ravel()] = grid.BC_NODE_IS_FIXED_VALUE
    return grid, PriorityFloodFlowRouter(grid, flow_metric="D8", suppress_out=True)


def uplift_of(land: Heights) -> Heights:
    return (land + LOWLAND_UPLIFT * np.minimum(land / LOWLAND_HEIGHT, 1)).ravel()


def steady_state(land: Heights) -> tuple[Heights, float, int]:
    start = time.process_time()
    grid, router = routed(land, land <= 0)
    eroder = FastscapeEroder(grid, K_sp=1, m_sp=0.5, n_sp=1)
    heights = grid.at_node["topographic__elevation"]
    uplift = uplift_of(land)
    step, steps, moved = 1.0, 0, 1.0
    while moved > SETTLED and steps < MOST_STEPS:
        before = heights.copy()
        router.run_one_step()
        heights[:] = grid.at_node["depression_free_elevation"]
        heights[grid.core_nodes] += step * uplift[grid.core_nodes]
        eroder.run_one_step(step)
        moved = float(np.sqrt(np.mean((heights - before) ** 2)) / heights.max())
        steps += 1
    return heights.reshape(land.shape), time.process_time() - start, steps


def concavity(heights: Heights, land: Heights) -> float:
    """The one that makes the channels' heights most nearly proportional to χ, the integral of U·A^−concavity."""
    grid, router = routed(heights, land <= 0)
    router.run_one_step()
    area, below = grid.at_node["drainage_area"], grid.at_node["flow__receiver_node"]
    length = np.hypot(*(grid.xy_of_node - grid.xy_of_node[below]).T)
    tried = np.arange(0.2, 0.9, 0.01)
    chi = (uplift_of(land) * length)[:, None] * np.maximum(area, 1e-9)[:, None] ** -tried
    for node in grid.at_node["flow__upstream_node_order"]:
        chi[node] += chi[below[node]]
    channel = (area > CHANNEL_AREA) & (land.ravel() > 0)
    return float(tried[np.argmax(np.corrcoef(heights.ravel()[channel], chi[channel].T)[0, 1:])])


def main(scarp: str) -> None:
    ground, _ = generate(scarp, "generate", "spectral", "--size", str(SIDE), "--filters", "island")
    sea = np.quantile(ground, SEA_SHARE)
    land = np.maximum(ground - sea, 0) / (ground.max() - sea)
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder) / "uplift.npy", ground - sea)
        flags = ["convert", f"{folder}/uplift.npy", "--set", "terrain.sea-level=0"]
        keys = f"{{kind='erosion', strength=1, hillslope=0.001, resolution={SIDE}}}"
        own, seconds = generate(scarp, *flags, "--set", f"terrain.filters={keys}")
    own = np.maximum(own, 0)
    peer, peer_seconds, steps = steady_state(land)
    print("| At 257² | CPU seconds | Concavity, of 0.5 asked for | Mean height over the greatest |\n|---|---|---|---|")
    for name, heights, taken in (("scarp, the whole command", own, seconds),
                                 (f"Landlab, {steps} steps", peer, peer_seconds)):
        print(f"| {name} | {taken:.2f} | {concavity(heights, land):.2f} | {heights.mean() / heights.max():.2f} |")
    print(f"\nTheir heights on land correlate by {np.corrcoef(own[land > 0], peer[land > 0])[0, 1]:.2f}.")


if __name__ == "__main__":
    main(sys.argv[1])
