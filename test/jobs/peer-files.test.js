// Files that vrmod wrote, and what its own readers say of them.
import { describe, expect, it } from 'vitest';
import { bytesOf, sha256Hex } from '../../src/base/bytes.ts';
import { fromJson, toJson } from '../../src/formats/json/document.ts';
import { detectFormat } from '../../src/formats/registry.ts';
import { archiveFormat, endOfMembers, findMember } from '../../src/formats/viper/archive.ts';
import { memberToFile } from '../../src/formats/viper/resource.ts';
import { describeFile } from '../../src/jobs/info.ts';
import { packFolder } from '../../src/jobs/pack.ts';
import { unpack } from '../../src/jobs/unpack.ts';
import { folderOf } from '../../src/jobs/unpacked/folder.ts';
import { expectSameBytes } from '../support/bytes.js';
import { lacksShared, sampleBytes, sampleJson } from '../support/shared.js';

const peer = (name) => ({ name, bytes: sampleBytes('peer', name) });
const expected = () => sampleJson('peer', 'expected.json');

function read(file) {
  const value = detectFormat(file).read(file.bytes);
  return value.content ?? value;
}

describe.skipIf(lacksShared)("vrmod's files", () => {
  it('come back the same from the library and from JSON, and so does each member', () => {
    const loose = Object.keys(expected().files)
      .filter((name) => /\.(tex|mod|stp|sfx|res|tr[ak])$/.test(name))
      .map(peer);
    const members = read(peer('track/kidney.trk')).members.map((member) => ({
      name: member.name,
      bytes: memberToFile(member),
    }));
    expect(loose.length + members.length).toBe(16 + 24);
    for (const file of [...loose, ...members]) {
      const format = detectFormat(file);
      expectSameBytes(format.write(format.read(file.bytes)), file.bytes);
      expectSameBytes(fromJson(toJson(format, format.read(file.bytes))).bytes, file.bytes);
    }
  });

  it('come back the same from an unpacked folder', async () => {
    for (const file of Object.keys(expected().archives).map(peer)) {
      const { files } = await unpack(file, {}, { warn: expect.unreachable });
      expectSameBytes((await packFolder(folderOf(files), file.name)).bytes, file.bytes);
    }
  });

  it('have the members that it lists', () => {
    for (const [name, facts] of Object.entries(expected().archives)) {
      const { members, preloadCount } = archiveFormat.read(peer(name).bytes);
      expect([preloadCount, endOfMembers(members, preloadCount)]).toEqual([
        facts.core_count,
        facts.core_boundary,
      ]);
      expect(
        members.map((it) => [it.name, [...it.tag].reverse().join(''), it.version, sha256Hex(it.payload)]),
      ).toEqual(facts.members.map((it) => [it.name, it.type, it.version, it.payload_sha256]));
    }
  });

  it('have the headers that it reports', () => {
    const { textures, stamps, sounds } = expected();
    for (const [name, it] of Object.entries(textures)) {
      const header = {
        format: it.format,
        levelCount: it.mip_count,
        shrinkPriority: it.byte_0x17,
        colourKey: it.colour_key,
      };
      expect(read(peer(name))).toMatchObject(header);
    }
    for (const [name, it] of Object.entries(stamps)) {
      expect(read(peer(name))).toMatchObject({
        width: it.width,
        height: it.frame_height,
        frameCount: it.frames,
        hotSpot: it.hotspot,
      });
    }
    for (const [name, it] of Object.entries(sounds))
      expect(sha256Hex(bytesOf(read(peer(name)).samples))).toBe(it.data_sha256);
  });

  it('hold the track that it describes', () => {
    const { grf, bpp, lines, obt_records: objects } = expected().track;
    const track = peer('track/kidney.tra');
    const summaryOf = (name) => describeFile(track).members.find((member) => member.name === name).summary;
    expect(summaryOf('track.grf')).toMatchObject({
      meshes: grf.chunks,
      vertices: grf.vertices,
      triangles: grf.faces,
    });
    expect(summaryOf('track.bpp')).toMatchObject({
      nodes: bpp.nodes,
      trianglesBySurface: bpp.triangles_by_surface,
    });
    expect(summaryOf('track.obt').rows.flat()).toEqual(objects);
    for (const [name, { records, first, last }] of Object.entries(lines)) {
      const { nodes } = read({ name, bytes: memberToFile(findMember(read(track), name)) });
      expect([nodes.length, nodes[0], nodes.at(-1)]).toMatchObject([records, first, last]);
    }
  });
});
