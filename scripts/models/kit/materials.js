/** A model's glTF materials: the palette, and any plain ones that it names. */
import { ColorUtils, TextureInfo } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { colourImage, finishImage } from './palette.js';

export function paletteMaterial(document) {
  const texture = (image) => document.createTexture().setMimeType('image/png').setImage(image);
  const material = document
    .createMaterial('palette')
    .setBaseColorTexture(texture(colourImage()))
    .setMetallicRoughnessTexture(texture(finishImage()));
  for (const info of [material.getBaseColorTextureInfo(), material.getMetallicRoughnessTextureInfo()]) {
    info.setMagFilter(TextureInfo.MagFilter.NEAREST).setMinFilter(TextureInfo.MinFilter.NEAREST);
  }
  return material;
}

export function plainMaterial(
  document,
  name,
  { colour, roughness = 0.5, metalness = 0, opacity = 1, glows, unlit },
) {
  const linear = ColorUtils.hexToFactor(colour, [0, 0, 0]).map((value) => Number(value.toFixed(4)));
  const material = document
    .createMaterial(name)
    .setBaseColorFactor([...(glows ? [0, 0, 0] : linear), opacity])
    .setRoughnessFactor(roughness)
    .setMetallicFactor(metalness);
  if (opacity < 1) material.setAlphaMode('BLEND');
  if (glows) material.setEmissiveFactor(linear);
  if (unlit)
    material.setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
  return material;
}
