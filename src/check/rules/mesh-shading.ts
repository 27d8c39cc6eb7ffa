import { carLimits } from '../../engine/car-members.ts';
import { Shading, meshFormat } from '../../formats/viper/mesh.ts';
import { faceCountOf, longNormalsOf } from '../meshes.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

export const meshShading = family(
  every(meshFormat),
  {
    'mesh/no-material': {
      severity: 'warning',
      when: 'A mesh has triangles but no material.',
      effect: 'It is not drawn.',
      evidence: 'engine',
      remedy: 'Give it a material.',
    },
    'mesh/shading': {
      severity: 'warning',
      when: "A material's shading mode is above 2, as a texture name of over 16 characters makes it.",
      effect: 'Its vertices are not lit or moved, so pieces of another mesh are drawn in their place.',
      evidence: 'engine',
      remedy: 'Set the shading to 0, 1 or 2.',
    },
    'mesh/long-normal': {
      severity: 'error',
      when: 'A normal is longer than 1.',
      effect: 'The game reads past its lighting table, which gives wrong colours or a crash.',
      evidence: 'engine',
      remedy: 'Scale the normals to length 1.',
      fix: 'safe',
    },
    'mesh/late-shiny-material': {
      severity: 'warning',
      when: `A shiny material comes after the first ${carLimits.shinyMaterials}.`,
      effect: 'It does not get the reflection.',
      evidence: 'engine',
      remedy: 'Put the shiny materials first.',
    },
  },
  ({ content: mesh }, report) => {
    if (mesh.materials.length === 0 && faceCountOf(mesh) > 0) {
      report('mesh/no-material', 'This mesh has no material.', { field: 'materials' });
    }
    mesh.materials.forEach(({ shading }, index) => {
      const at = { field: `materials[${index}].shading` };
      if (shading > Shading.luminous) report('mesh/shading', `The shading mode is ${shading}.`, at);
      if (shading === Shading.shiny && index >= carLimits.shinyMaterials) {
        report('mesh/late-shiny-material', `Material ${index} is shiny.`, at);
      }
    });
    for (const { vertex, size } of longNormalsOf(mesh)) {
      report('mesh/long-normal', `The normal is ${size.toFixed(2)} long.`, { field: `vertices[${vertex}]` });
    }
  },
);
