"""Remakes the pictures that open the manual's pages: ./run python docs/images/figures.py. It needs ImageMagick."""
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import scarp

HERE = Path(__file__).resolve().parent
WEST, SOUTH, SIDE = 400_000, 5_100_000, 12_000  # Metres, in UTM zone 32.


def side_by_side(name: str, *pictures: scarp.Picture) -> None:
    for index, picture in enumerate(pictures):
        picture.save(f"{index}.png")
    files = [f"{index}.png" for index in range(len(pictures))]
    subprocess.run(["convert", *files, "-bordercolor", "white", "-border", "8", "-background", "white", "+append",
                    "-strip", "-quality", "88", HERE / f"{name}.webp"], check=True)


def views() -> None:
    terrain = scarp.generate("lewis", size=513, seed=3, filters=["erosion"])
    image = {"size": "420x320"}
    side_by_side("views", scarp.render(terrain, image=image),
                 scarp.render("hexagon", view={"kind": "wireframe"}, wireframe={"cells": 16, "width": 2}, image=image),
                 scarp.render(terrain, view={"kind": "map"}, surface={"style": "hypsometric"}, image={"size": 320}),
                 scarp.render("triangle", view={"kind": "raking"}, image={"size": 320}))


def paper() -> None:
    heights = np.array(scarp.generate("spectral", size=513, seed=5, filters=["erosion", "sediment"]))
    dem = scarp.read(600 + 1800 * (heights - heights.min()) / np.ptp(heights), crs=32632,
                     bounds=(WEST, SOUTH, WEST + SIDE, SOUTH + SIDE))
    Path("sites.csv").write_text("x,y,name\n403000,5103500,A\n407500,5105000,B\n405000,5109000,C\n")
    shared: dict[str, Any] = {"overlay": {"file": "sites.csv", "label": "name", "title": "Cores"},
                              "image": {"size": "85x95mm", "dpi": 200}}
    legend = {"north": True, "scale": True, "colours": True}
    side_by_side("paper", scarp.render(dem, view={"kind": "map", "shadows": True}, surface={"contour_interval": 200},
                                       legend={**legend, "axes": True}, **shared),
                 scarp.render(dem, drape={"layer": "slope", "ramp": "viridis"}, camera={"elevation": 45},
                              label={"text": "Summit", "at": "summit"}, legend=legend, **shared))


def notebook() -> None:
    cells = json.loads((HERE.parent / "example/creases.ipynb").read_text())["cells"]
    names: dict[str, Any] = {}
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), names)
    side_by_side("notebook", names["figure"])


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    views()
    paper()
    notebook()
