/** Brings a file down to what the scene draws, so that it looks the same whichever extensions a host has registered. */
import type { IGLTF } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import { EXTENSIONS } from './extensions.js';

/** These are dealt with before Babylon sees the file, or can be done without. */
const SETTLED = /^(KHR_(materials|lights)_|(EXT|KHR)_meshopt_|EXT_texture_|KHR_texture_basisu)/;
const PLAIN = {
  pbrMetallicRoughness: { baseColorFactor: [0.6, 0.6, 0.6, 1], metallicFactor: 0, roughnessFactor: 0.7 },
};

export function simplify(gltf: IGLTF): void {
  const materials = (gltf.materials ??= []);
  const bare = (gltf.meshes ?? [])
    .flatMap(({ primitives }) => primitives)
    .filter((one) => one.material === undefined);
  for (const primitive of bare) primitive.material = materials.length;
  if (bare.length > 0) materials.push({ index: materials.length, ...structuredClone(PLAIN) });

  // True refraction draws the scene twice.
  for (const material of materials) {
    const clearness: number | undefined = material.extensions?.KHR_materials_transmission?.transmissionFactor;
    if (!clearness) continue;
    const pbr = (material.pbrMetallicRoughness ??= {});
    const [r, g, b, alpha] = pbr.baseColorFactor ?? [1, 1, 1, 1];
    pbr.baseColorFactor = [r, g, b, alpha * (1 - 0.75 * clearness)];
    material.alphaMode = 'BLEND' as typeof material.alphaMode;
  }
  for (const texture of gltf.textures ?? []) {
    const {
      EXT_texture_webp: webp,
      EXT_texture_avif: avif,
      KHR_texture_basisu: ktx,
    } = texture.extensions ?? {};
    texture.source = (webp ?? avif)?.source ?? texture.source ?? ktx?.source;
  }
  for (const node of gltf.nodes ?? []) delete node.camera;

  const unknown = gltf.extensionsRequired?.find((name) => !EXTENSIONS.has(name) && !SETTLED.test(name));
  if (unknown) throw new Error(`it needs the extension ${unknown}. Export it without.`);
  gltf.extensionsUsed = gltf.extensionsUsed?.filter((name) => EXTENSIONS.has(name));
  gltf.extensionsRequired = [];
}
