// The smallest model in each format that is only read, laid out by hand.
import { raw } from './bytes.js';

const chunk = (id, ...parts) => raw.join(raw.u16(id), raw.u32(6 + raw.join(...parts).length), ...parts);

/** A 3DS without keyframes. Each object has the same triangle once for each of its materials; one with none is a lamp. */
export function threeDs(objects) {
  const material = (name) => chunk(0xafff, chunk(0xa000, raw.text(`${name}\0`)));
  const mesh = (materials, x) =>
    chunk(
      0x4100,
      chunk(0x4110, raw.u16(3), raw.f32(x, 3, 0, x + 1, 3, 0, x, 3, 2)),
      chunk(
        0x4120,
        raw.u16(materials.length, ...materials.flatMap(() => [0, 1, 2, 0])),
        ...materials.map((name, face) => chunk(0x4130, raw.text(`${name}\0`), raw.u16(1, face))),
      ),
    );
  const object = ([name, materials], x) =>
    chunk(
      0x4000,
      raw.text(`${name}\0`),
      materials.length > 0 ? mesh(materials, x) : chunk(0x4600, raw.f32(0, 0, 9)),
    );
  const materials = Object.values(objects).flat().map(material);
  return chunk(0x4d4d, chunk(0x3d3d, ...materials, ...Object.entries(objects).map(object)));
}

export const ac3d = (texture = '') =>
  `AC3Db\nMATERIAL "red" rgb 0.5 0 0 amb 1 1 1 emis 0 0 0 spec 0 0 0 shi 0 trans 0\nOBJECT world\nkids 1\nOBJECT poly\nname "sail"\n${texture}numvert 3\n0 0 -3\n1 0 -3\n0 2 -3\nnumsurf 1\nSURF 0x10\nmat 0\nrefs 3\n0 0 0\n1 1 0\n2 0 1\nkids 0\n`;

/** A triangle 1 m wide and 2 m high, 3 m north of the origin, that faces south. Each is in its format's own frame. */
export const SAILS = {
  'a.ac': ac3d(),
  'a.x': 'xof 0303txt 0032\nFrame sail {\nMesh {\n3;\n0;0;3;,\n0;2;3;,\n1;0;3;;\n1;\n3;0,1,2;;\n}\n}\n',
  'a.3ds': threeDs({ sail: ['cloth'] }),
  'a.dae': `<?xml version="1.0"?><COLLADA version="1.4.1"><asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
    <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="f" count="9">0 300 0 100 300 0 0 300 200</float_array>
    <technique_common><accessor source="#f" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
    <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
    <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
    <library_visual_scenes><visual_scene id="s"><node id="sail" name="sail"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#s"/></scene></COLLADA>`,
  'a.fbx': `; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {
    P: "UpAxis", "int", "Integer", "",2\nP: "FrontAxis", "int", "Integer", "",1\nP: "FrontAxisSign", "int", "Integer", "",-1
    P: "UnitScaleFactor", "double", "Number", "",10\n}\n}\nObjects: {
    Geometry: 1, "Geometry::", "Mesh" {\nVertices: *9 {\na: 0,30,0,10,30,0,0,30,20\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}
    Model: 2, "Model::sail", "Mesh" {\nVersion: 232\n}\n}\nConnections: {\nC: "OO",2,0\nC: "OO",1,2\n}\n`,
};
