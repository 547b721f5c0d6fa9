/** Turns shapes into quantized glTF meshes, with a primitive for each material. */
import { KHRMaterialsVariants, KHRMeshQuantization } from '@gltf-transform/extensions';
import { paletteMaterial, plainMaterial } from './materials.js';
import { bakeOcclusion } from './occlusion.js';
import { texelOf } from './palette.js';
import { triangulate } from './triangulate.js';

/** Positions are stored as fractions of this many metres, and a mesh's node scales them back. */
export const POSITION_RANGE = 4;

function remembered(create) {
  const results = new Map();
  return (key, ...rest) => results.get(key) ?? results.set(key, create(key, ...rest)).get(key);
}

/** Gives a function from a shape to its mesh, which is the same mesh for the same shape. */
export function meshMaker(document, { materials = {}, variants = {} }) {
  document.createExtension(KHRMeshQuantization).setRequired(true);
  const materialNameOf = ({ paint }) => (materials[paint] ? paint : 'palette');
  const materialOf = remembered((name) =>
    materials[name] ? plainMaterial(document, name, materials[name]) : paletteMaterial(document),
  );

  function fractions(type, Integers, most, rows) {
    const values = Integers.from(rows.flat(), (value) => Math.round(value * most));
    return document.createAccessor().setType(type).setNormalized(true).setArray(values);
  }

  function addVariants(primitive, materialByVariant) {
    const extension = document.createExtension(KHRMaterialsVariants);
    const mappings = extension.createMappingList();
    for (const [variant, material] of Object.entries(materialByVariant)) {
      mappings.addMapping(
        extension
          .createMapping()
          .addVariant(extension.createVariant(variant))
          .setMaterial(materialOf(material)),
      );
    }
    primitive.setExtension('KHR_materials_variants', mappings);
  }

  function primitiveOf(material, mesh, brightness) {
    const corners = mesh.triangles
      .flat()
      .filter((index) => materialNameOf(mesh.vertices[index]) === material);
    const used = [...new Set(corners)];
    const renumbered = new Map(used.map((index, i) => [index, i]));
    const vertices = used.map((index) => mesh.vertices[index]);
    const primitive = document
      .createPrimitive()
      .setMaterial(materialOf(material))
      .setIndices(
        document.createAccessor().setArray(Uint16Array.from(corners, (index) => renumbered.get(index))),
      )
      .setAttribute(
        'POSITION',
        fractions(
          'VEC3',
          Int16Array,
          32767 / POSITION_RANGE,
          vertices.map(({ position }) => position),
        ),
      )
      .setAttribute(
        'NORMAL',
        fractions(
          'VEC3',
          Int8Array,
          127,
          vertices.map(({ normal }) => normal),
        ),
      );
    if (material === 'palette') {
      primitive.setAttribute(
        'TEXCOORD_0',
        fractions(
          'VEC2',
          Uint8Array,
          255,
          vertices.map(({ paint }) => texelOf(paint)),
        ),
      );
    }
    if (!materials[material]?.unlit) {
      const greys = used.map((index) => [brightness[index], brightness[index], brightness[index], 1]);
      primitive.setAttribute('COLOR_0', fractions('VEC4', Uint8Array, 255, greys));
    }
    if (variants[material]) addVariants(primitive, variants[material]);
    return primitive;
  }

  return remembered((shape, { name, onFloor }) => {
    const triangles = triangulate(shape, { onFloor });
    const brightness = bakeOcclusion(triangles, { onFloor });
    const mesh = document.createMesh(name);
    for (const material of new Set(triangles.vertices.map(materialNameOf))) {
      mesh.addPrimitive(primitiveOf(material, triangles, brightness));
    }
    return mesh;
  });
}
