"""Opens a GLB in Blender and exports it again, with default settings."""
import sys

import numpy

numpy.bool = bool  # Blender 3.4's importer needs a name that newer numpy dropped.
import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=sys.argv[-2])
bpy.ops.export_scene.gltf(filepath=sys.argv[-1])
