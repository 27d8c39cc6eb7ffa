"""Edits and makes meshes with vertex colours. Beside each GLB it notes the colours that Blender really had."""
import json
import bmesh
import bpy

RED, GREEN = (1, 0, 0, 1), (0, 1, 0, 1)


def save(name):
    mesh = bpy.context.object.data
    colours = mesh.color_attributes[0]
    mesh.calc_loop_triangles()
    corners = []
    for loop in (mesh.loops[at] for face in mesh.loop_triangles for at in face.loops):
        x, y, z = mesh.vertices[loop.vertex_index].co
        colour = colours.data[loop.index if colours.domain == "CORNER" else loop.vertex_index].color
        corners.append({"place": [x, z, y], "linear": colour[:3]})
    with open(f"{name}.json", "w") as file:
        json.dump(corners, file)
    bpy.ops.export_scene.gltf(filepath=f"{name}.glb")


def paint(colour_at):
    mesh = bpy.context.object.data
    colours = mesh.color_attributes[0]
    for face in mesh.polygons:
        for loop in (mesh.loops[at] for at in face.loop_indices):
            colour = colour_at(mesh.vertices[loop.vertex_index].co, face)
            if colour:
                colours.data[loop.index if colours.domain == "CORNER" else loop.vertex_index].color = colour


def reshape(change):
    shape = bmesh.new()
    shape.from_mesh(bpy.context.object.data)
    change(shape)
    shape.to_mesh(bpy.context.object.data)


def convert():
    mesh = bpy.context.object.data
    mesh.attributes.active = mesh.color_attributes[0]
    bpy.ops.geometry.attribute_convert(domain="POINT", data_type="FLOAT_COLOR")


EDITS = {
    "untouched": lambda: None,
    "brushed": lambda: paint(lambda at, face: RED if at.x > 3.5 and at.y > 3.5 else None),
    "whitened": lambda: paint(lambda at, face: (1, 1, 1, 1) if at.x < 1.5 else None),
    "cut": lambda: reshape(lambda it: bmesh.ops.delete(it, geom=it.faces[3:9], context="FACES")),
    "flipped": lambda: reshape(lambda it: bmesh.ops.reverse_faces(it, faces=it.faces[5:30])),
    "merged": lambda: reshape(lambda it: bmesh.ops.remove_doubles(it, verts=it.verts, dist=0.001)),
    "subdivided": lambda: reshape(
        lambda it: bmesh.ops.subdivide_edges(it, edges=it.edges, cuts=1, use_grid_fill=True)
    ),
    "converted": convert,
}


def edited(steps):
    """`in.glb` after steps such as "merged brushed"."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath="in.glb")
    for step in steps.split():
        EDITS[step]()
    save(steps)


PAINTS = {
    "graded": lambda at, face: (abs(at.x), abs(at.y), abs(at.z), 1),
    "plain": lambda at, face: GREEN,
}


def made(name):
    """A ball such as "POINT FLOAT_COLOR graded 2", where 2 is its number of materials."""
    domain, kind, painting, materials = name.split()
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.mesh.primitive_uv_sphere_add(segments=12, ring_count=8)
    mesh = bpy.context.object.data
    for _ in range(int(materials)):
        mesh.materials.append(bpy.data.materials.new("paint"))
    for face in mesh.polygons:
        face.material_index = int(materials) - 1 if face.center.x > 0 else 0
    mesh.color_attributes.new("Color", kind, domain)
    mesh.color_attributes.render_color_index = 0
    paint(PAINTS[painting])
    save(name)
