"""Renders a clay scene with Cycles on the CPU.

blender -b --factory-startup -P cycles.py -- SCENE.toml OUT.exr SEED

The scene's height file must hold world z, from 0 to view.relief.
"""
import math
import sys
import tomllib
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector


def load_heights(path):
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.name = "Non-Color"
    columns, rows = image.size
    pixels = np.empty(rows * columns * image.channels, np.float32)
    image.pixels.foreach_get(pixels)
    heights = pixels.reshape(rows, columns, -1)[::-1, :, 0].copy()  # Blender stores rows from the bottom.
    bpy.data.images.remove(image)
    return heights


def add_terrain(stage, heights, albedo):
    rows, columns = heights.shape
    vertices = np.empty((rows, columns, 3), np.float32)
    vertices[..., 0] = np.linspace(-1, 1, columns)[None, :]
    vertices[..., 1] = np.linspace(1, -1, rows)[:, None]
    vertices[..., 2] = heights
    # Each cell splits from north-east to south-west, as Embree's grids do.
    north_west = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    corners = (north_west + np.array([0, columns, 1, 1, columns, columns + 1], np.int32)).ravel()
    triangles = corners.size // 3

    mesh = bpy.data.meshes.new("terrain")
    mesh.vertices.add(rows * columns)
    mesh.vertices.foreach_set("co", vertices.ravel())
    mesh.loops.add(corners.size)
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.add(triangles)
    mesh.polygons.foreach_set("loop_start", np.arange(0, corners.size, 3, dtype=np.int32))
    if bpy.app.version < (4, 0):
        mesh.polygons.foreach_set("loop_total", np.full(triangles, 3, np.int32))
    mesh.polygons.foreach_set("use_smooth", np.zeros(triangles, bool))
    mesh.update(calc_edges=True)

    material = bpy.data.materials.new("lambert")
    material.use_nodes = True
    tree = material.node_tree
    diffuse = tree.nodes.new("ShaderNodeBsdfDiffuse")
    diffuse.inputs["Color"].default_value = (albedo, albedo, albedo, 1)
    diffuse.inputs["Roughness"].default_value = 0
    tree.links.new(diffuse.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    mesh.materials.append(material)
    stage.collection.objects.link(bpy.data.objects.new("terrain", mesh))


def add_aimed(stage, data, direction):
    thing = bpy.data.objects.new(data.name, data)
    thing.rotation_euler = direction.to_track_quat("-Z", "Y").to_euler()
    stage.collection.objects.link(thing)
    return thing


def add_lights(stage, sun, sky):
    lamp = bpy.data.lights.new("sun", "SUN")
    lamp.energy = sun["irradiance"]
    lamp.angle = 0
    up, round_ = math.radians(sun["elevation"]), math.radians(sun["azimuth"])
    add_aimed(stage, lamp, -Vector((math.cos(up) * math.sin(round_), math.cos(up) * math.cos(round_), math.sin(up))))

    stage.world = bpy.data.worlds.new("sky")
    stage.world.use_nodes = True
    background = stage.world.node_tree.nodes["Background"]
    background.inputs["Color"].default_value = (1, 1, 1, 1)
    background.inputs["Strength"].default_value = sky["radiance"]
    stage.world.cycles.sampling_method = "NONE"  # Cosine sampling is already ideal for a uniform sky.


def add_camera(stage, settings):
    camera = bpy.data.cameras.new("camera")
    camera.sensor_fit = "VERTICAL"
    camera.angle_y = math.radians(settings["fov"])
    stage.camera = add_aimed(stage, camera, Vector(settings["look_at"]) - Vector(settings["position"]))
    stage.camera.location = settings["position"]


def configure(stage, image, output, seed):
    render, cycles = stage.render, stage.cycles
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y = map(int, image["size"].split("x"))
    render.resolution_percentage = 100
    render.use_compositing = render.use_sequencer = False
    render.filepath = str(output)
    render.image_settings.file_format = "OPEN_EXR"
    render.image_settings.color_mode = "RGB"
    render.image_settings.color_depth = "32"
    cycles.device = "CPU"
    cycles.samples, cycles.seed = image["samples"], seed
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.light_sampling_threshold = 0
    cycles.pixel_filter_type = "BOX"
    # To Cycles, 0 bounces is direct light, which is already one scattering.
    cycles.max_bounces = cycles.diffuse_bounces = image["bounces"] - 1
    cycles.min_light_bounces = image["bounces"]  # It is more efficient here without Russian roulette.


def main(scene_file, output, seed):
    scene_file = Path(scene_file).resolve()
    scene = tomllib.loads(scene_file.read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    stage = bpy.context.scene
    add_terrain(stage, load_heights(scene_file.parent / scene["terrain"]["file"]), scene["surface"]["albedo"])
    add_lights(stage, scene["sun"], scene["sky"])
    add_camera(stage, scene["camera"])
    configure(stage, scene["image"], Path(output).resolve(), int(seed))
    bpy.ops.render.render(write_still=True)


main(*sys.argv[sys.argv.index("--") + 1:])
