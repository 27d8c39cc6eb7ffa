"""Models a circuit in Blender, with the faults that real scenes have, and exports it with default settings."""
import math
import sys

import numpy

numpy.bool = bool  # Blender 3.4's exporter needs a name that newer numpy dropped.
import bpy

for default in ("Cube", "Light"):
    bpy.data.objects.remove(bpy.data.objects[default])


def material(name, colour):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    made.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*colour, 1)
    return made


def add(name, data=None, paint=None, **place):
    made = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(made)
    for key, value in place.items():
        setattr(made, key, value)
    if paint:
        data.materials.append(paint)
    return made


def mesh(points, faces):
    data = bpy.data.meshes.new("Mesh")
    data.from_pydata(points, [], faces)
    return data


def box(width, depth, height):
    points = [(x * width / 2, y * depth / 2, z * height) for z in (0, 1) for y in (-1, 1) for x in (-1, 1)]
    return mesh(points, [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)])


def land(x, y):
    return 3 * math.sin(x / 90) + 1.5 * math.cos(y / 70)


def lap(angle, outward=0.0, up=0.0):
    """A lopsided loop, which leaves (100, -80) eastward."""
    def middle(t):
        return 100 + 260 * math.sin(t), 50 - 130 * math.cos(t) + 45 * math.sin(t) ** 3

    (x, y), (ahead_x, ahead_y) = middle(angle), middle(angle + 1e-4)
    length = math.hypot(ahead_x - x, ahead_y - y)
    x, y = x + outward * (ahead_y - y) / length, y - outward * (ahead_x - x) / length
    return x, y, land(x, y) + up


def band(inner, outer, first=0, last=160):
    points = [lap(math.tau * step / 160, *edge) for step in range(first, last + 1) for edge in (inner, outer)]
    faces = [(2 * i, 2 * i + 1, 2 * i + 3, 2 * i + 2) for i in range(last - first)]
    return mesh(points, [face[::-1] if i % 7 == 3 else face for i, face in enumerate(faces)])


grey, green = material("Dark", (0.07, 0.07, 0.08)), material("Green", (0.08, 0.25, 0.04))
red, white = material("Red", (0.7, 0.03, 0.02)), material("White", (0.9, 0.9, 0.9))

add("Road", band((-6, 0.03), (6, 0.03)), grey)
add("Kerb.001", band((-7.2, 0.1), (-5.9, 0.05), 30, 55), red)
add("Wall_outer", band((14, -0.3), (14, 1.2)), white)
places = [(-220 + 20 * i, -160 + 20 * j) for j in range(22) for i in range(33)]
cells = [(33 * j + i, 33 * j + i + 1, 33 * j + i + 34, 33 * j + i + 33) for j in range(21) for i in range(32)]
add("Terrain", mesh([(x, y, land(x, y)) for x, y in places], cells), green)

add("Road_bridge", box(8, 70, 0.6), grey, location=(170, -78, 10))
pier = box(8, 2, 10)
add("solid_pier", pier, white, location=(170, -108, 0))
add("solid_pier.001", pier, location=(170, -48, 0))
add("Building", box(20, 8, 7), red, location=(125, -58, 3), scale=(-1, 1, 1))

words = bpy.data.curves.new("Text", "FONT")
words.body, words.size, words.align_x, words.resolution_u = "PADDOCK", 3, "CENTER", 3
add("Lettering", words, red, location=(135, -79, 9), rotation_euler=(math.pi / 2, 0, -math.pi / 2))

add("Sign_100", box(0.1, 1.5, 1.6), white, location=lap(0.12, 9))
add("obstacle_cube_30kg", box(1, 1, 1), red, location=lap(0.1, -10))
add("Billboard_tree", mesh([(-2, 0, 0), (2, 0, 0), (0, 0, 8)], [(0, 1, 2)]), green, location=lap(0.2, 18))
add("Start", location=lap(0), rotation_euler=(0, 0, -math.pi / 2))
add("Camera_tv", location=lap(1, 20, 8))

bpy.ops.export_scene.gltf(filepath=sys.argv[-1])
