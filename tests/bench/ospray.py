"""Renders a clay scene with OSPRay 3's path tracer.

ospray.py PREFIX SCENE.toml OUT.npy SEED

It reads world z from a .npy beside the scene's height file, so that it loads no image library. OSPRay has
no seed: SEED = k gives its accumulation frame k alone, at k + 1 times the cost, so only 0 is timed.
"""
import ctypes
import math
import sys
import tomllib
from ctypes import c_float, c_uint64, c_void_p
from pathlib import Path

import numpy as np

# From OSPEnums.h.
VEC3F, VEC4UI, GEOMETRIC_MODEL, INSTANCE, LIGHT = 6002, 4503, 0x8000068, 0x800006C, 0x800006D
RADIANCE, IRRADIANCE, BOX_FILTER, RGBA32F, COLOUR, ACCUMULATION = 0, 1, 1, 3, 1, 4

prefix, scene_file, output, seed = sys.argv[1:]
library = ctypes.CDLL(f"{prefix}/lib/libospray.so")
shared_arrays = []  # OSPRay does not copy them.


def call(name, *arguments):
    function = getattr(library, "osp" + name)
    function.restype = c_void_p
    return c_void_p(function(*(each.encode() if isinstance(each, str) else each for each in arguments)))


def shared(array, kind, count):
    shared_arrays.append(array)
    return call("NewSharedData1D", c_void_p(array.ctypes.data), kind, c_uint64(count))


def listed(kind, *handles):
    return shared(np.array([handle.value for handle in handles], np.uintp), kind, len(handles))


def committed(handle, settings):
    for name, value in settings.items():
        match value:
            case c_void_p(): call("SetObject", handle, name, value)
            case ctypes.c_uint(): call("SetUInt", handle, name, value)
            case bool(): call("SetBool", handle, name, value)
            case int(): call("SetInt", handle, name, value)
            case float(): call("SetFloat", handle, name, c_float(value))
            case _: call("SetVec3f", handle, name, *map(c_float, value))
    call("Commit", handle)
    return handle


def terrain_instance(heights, albedo):
    rows, columns = heights.shape
    vertices = np.empty((rows, columns, 3), np.float32)
    vertices[..., 0] = np.linspace(-1, 1, columns)[None, :]
    vertices[..., 1] = np.linspace(1, -1, rows)[:, None]
    vertices[..., 2] = heights
    # Quads give the same surface as triangles, built sooner and smaller.
    first_row = np.arange(columns - 1, dtype=np.uint32)[:, None] + np.uint32([0, columns, columns + 1, 1])
    quads = np.arange(rows - 1, dtype=np.uint32)[:, None] * np.uint32(columns) + first_row.ravel()
    mesh = committed(call("NewGeometry", "mesh"), {"vertex.position": shared(vertices, VEC3F, rows * columns),
                                                   "index": shared(quads, VEC4UI, quads.size // 4)})
    material = committed(call("NewMaterial", "obj"), {"kd": [albedo] * 3})
    model = committed(call("NewGeometricModel", mesh), {"material": material})
    group = committed(call("NewGroup"), {"geometry": listed(GEOMETRIC_MODEL, model)})
    return committed(call("NewInstance", group), {})


def lights(sun, sky):
    up, round_ = math.radians(sun["elevation"]), math.radians(sun["azimuth"])
    beam = [-math.cos(up) * math.sin(round_), -math.cos(up) * math.cos(round_), -math.sin(up)]
    return listed(
        LIGHT,
        committed(call("NewLight", "distant"), {"direction": beam, "angularDiameter": 0.0,
                                                "intensity": float(sun["irradiance"]),
                                                "intensityQuantity": ctypes.c_uint(IRRADIANCE)}),
        committed(call("NewLight", "ambient"), {"intensity": float(sky["radiance"]),
                                                "intensityQuantity": ctypes.c_uint(RADIANCE)}))


def main():
    scene = tomllib.loads(Path(scene_file).read_text())
    image, view = scene["image"], scene["camera"]
    width, height = map(int, image["size"].split("x"))
    if library.ospInit(None, None) != 0:
        sys.exit("OSPRay did not start")
    heights = (Path(scene_file).parent / scene["terrain"]["file"]).with_suffix(".npy")
    instance = terrain_instance(np.load(heights), scene["surface"]["albedo"])
    world = committed(call("NewWorld"), {"instance": listed(INSTANCE, instance),
                                         "light": lights(scene["sun"], scene["sky"])})
    camera = committed(call("NewCamera", "perspective"), {
        "position": view["position"], "direction": np.subtract(view["look_at"], view["position"]),
        "up": [0, 0, 1], "fovy": float(view["fov"]), "aspect": width / height})
    renderer = committed(call("NewRenderer", "pathtracer"), {
        "maxScatteringEvents": image["bounces"], "pixelSamples": image["samples"], "minContribution": 0.0,
        "pixelFilter": ctypes.c_uint(BOX_FILTER),
        "limitIndirectLightSamples": False})  # Sampling both lights at every bounce is more efficient here.
    frame = committed(call("NewFrameBuffer", width, height, RGBA32F, COLOUR | ACCUMULATION), {})

    total = 0
    for count in range(1, int(seed) + 2):
        call("RenderFrameBlocking", frame, renderer, camera, world)
        pixels = ctypes.cast(call("MapFrameBuffer", frame, COLOUR), ctypes.POINTER(c_float))
        before, total = total, np.ctypeslib.as_array(pixels, (height, width, 4))[::-1, :, 1] * count
        call("UnmapFrameBuffer", pixels, frame)
    np.save(output, total - before)


main()
