import { RegisterKHR_draco_mesh_compression } from '@babylonjs/loaders/glTF/2.0/Extensions/KHR_draco_mesh_compression.pure.js';
import { RegisterKHR_materials_emissive_strength } from '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_emissive_strength.pure.js';
import { RegisterKHR_materials_unlit } from '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.pure.js';
import { RegisterKHR_mesh_quantization } from '@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.pure.js';
import { RegisterKHR_texture_transform } from '@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.pure.js';
import { registeredGLTFExtensions } from '@babylonjs/loaders/glTF/2.0/glTFLoaderExtensionRegistry.js';

/** The extensions that Babylon's loader handles for us. */
export const EXTENSIONS: ReadonlyMap<string, () => void> = new Map([
  ['KHR_draco_mesh_compression', RegisterKHR_draco_mesh_compression],
  ['KHR_materials_emissive_strength', RegisterKHR_materials_emissive_strength],
  ['KHR_materials_unlit', RegisterKHR_materials_unlit],
  ['KHR_mesh_quantization', RegisterKHR_mesh_quantization],
  ['KHR_texture_transform', RegisterKHR_texture_transform],
]);

/** What a host has registered under the same name stays. */
export function registerExtensions(): void {
  for (const [name, register] of EXTENSIONS) if (!registeredGLTFExtensions.has(name)) register();
}
