"""Erodes one terrain with scarp and with Landlab's FastScape solver, and compares the results and the times.

    python landlab_erosion.py path/to/scarp

Both are given the same uplift and outlet. Landlab has no hillslopes, no threshold and one hardness of rock.
"""
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from landlab import RasterModelGrid
from landlab.components import FastscapeEroder, FlowAccumulator, SinkFillerBarnes
from numpy.typing import NDArray

SIDE = 257
SEA_SHARE = 0.1
LOWLAND_UPLIFT, LOWLAND_HEIGHT = 0.2, 0.1  # As in gen/filters/erosion.cpp.
SETTLED = 1e-3  # The most that a step may still move the ground, as a root mean square over the relief.
MOST_STEPS = 200
Heights = NDArray[np.float64]


def generate(scarp: str, *flags: str) -> tuple[Heights, float]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "heights.npy"
        start = time.perf_counter()
        subprocess.run([scarp, "generate", "spectral", "--size", str(SIDE), "-o", file, *flags],
                       check=True, capture_output=True)
        return np.load(file).astype(float), time.perf_counter() - start


def routed(heights: Heights, is_sea: NDArray[np.bool_]) -> tuple[RasterModelGrid, FlowAccumulator]:
    grid = RasterModelGrid(heights.shape, xy_spacing=1 / SIDE)
    grid.add_field("topographic__elevation", heights.ravel().copy(), at="node")
    grid.set_closed_boundaries_at_grid_edges(True, True, True, True)
    grid.status_at_node[is_sea.ravel()] = grid.BC_NODE_IS_FIXED_VALUE
    SinkFillerBarnes(grid, method="D8", fill_flat=False).run_one_step()
    return grid, FlowAccumulator(grid, flow_director="D8")


def steady_state(land: Heights) -> tuple[Heights, float, int]:
    start = time.perf_counter()
    grid, router = routed(land, land <= 0)
    eroder = FastscapeEroder(grid, K_sp=1, m_sp=0.5, n_sp=1)
    heights = grid.at_node["topographic__elevation"]
    uplift = (land + LOWLAND_UPLIFT * np.minimum(land / LOWLAND_HEIGHT, 1)).ravel()
    step, steps, moved = 30.0, 0, 1.0
    while moved > SETTLED and steps < MOST_STEPS:
        before = heights.copy()
        router.run_one_step()
        heights[grid.core_nodes] += step * uplift[grid.core_nodes]
        eroder.run_one_step(step)
        moved = float(np.sqrt(np.mean((heights - before) ** 2)) / heights.max())
        steps += 1
    return heights.reshape(land.shape), time.perf_counter() - start, steps


def concavity(heights: Heights, land: Heights) -> float:
    """Of slope over uplift against drained area, in the channels."""
    grid, router = routed(heights, land <= 0)
    router.run_one_step()
    area, slope = grid.at_node["drainage_area"], grid.at_node["topographic__steepest_slope"]
    channel = (area > 1e-3) & (slope > 0) & (land.ravel() > LOWLAND_HEIGHT)
    steepness = slope[channel] / (land.ravel()[channel] + LOWLAND_UPLIFT)
    return float(-np.polyfit(np.log(area[channel]), np.log(steepness), 1)[0])


def main(scarp: str) -> None:
    ground, idle = generate(scarp)
    sea = np.quantile(ground, SEA_SHARE)
    land = np.maximum(ground - sea, 0) / (ground.max() - sea)
    keys = f"{{kind='erosion', strength=1, hillslope=0.001, resolution={SIDE}}}"
    own, seconds = generate(scarp, "--sea-level", str(sea), "--filters", keys)
    own = np.maximum(own - sea, 0)
    peer, peer_seconds, steps = steady_state(land)
    inner = np.s_[1:-1, 1:-1]
    print("| At 257² | Seconds | Concavity, of 0.5 asked for | Mean height over the greatest |\n|---|---|---|---|")
    for name, heights, taken in (("scarp", own, seconds - idle), (f"Landlab, {steps} steps", peer, peer_seconds)):
        print(f"| {name} | {taken:.2f} | {concavity(heights, land):.2f} | {heights.mean() / heights.max():.2f} |")
    print(f"\nTheir heights correlate by {np.corrcoef(own[inner].ravel(), peer[inner].ravel())[0, 1]:.2f}.")


if __name__ == "__main__":
    main(sys.argv[1])
