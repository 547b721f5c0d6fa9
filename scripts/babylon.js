/** Build steps for Babylon.js. */

/** What Babylon imports on demand and the scene does use. */
const NEEDED =
  /\/Shaders\/(pbr|shadowMap|depthBoxBlur)\.|ShadersInclude\/shadowMap|pbrMaterial(LoadingAdapter|\.pure)|animationGroup|glTFLoaderAnimation/;

/**
 * Leaves out the rest, such as WebGPU's shaders and other formats' decoders, which would be megabytes that nothing
 * loads; and its look-up images, in whose place the scene computes its own.
 */
export const babylonOnDemandPlugin = {
  name: 'babylon-on-demand',
  enforce: 'pre',
  transform: {
    filter: { id: /node_modules.@babylonjs/, code: ['import(', 'BRDFBase64'] },
    handler: (code) =>
      code
        .replace(/(BRDFBase64Texture = )"[^"]+"/g, '$1""')
        .replace(/\bimport\("([^"]+)"\)/g, (call, path) =>
          NEEDED.test(path) && !/WGSL|openpbr/i.test(path)
            ? call
            : 'Promise.reject(new Error("Not in this build."))',
        ),
  },
};

/** What the engine imports whether or not it is used, for features that a scene of our own never has. */
const UNUSED =
  /@babylonjs.core.(Cameras.freeCamera|DeviceInput.InputDevices.deviceSourceManager|Lights.spotLight|Materials.Textures.textureProcessor|Meshes.instancedMesh|PostProcesses.(blurPostProcess|postProcess)|Misc.rgbdTextureTools)(\.pure)?\.js$/;

/** Keeps only the names that those modules export. */
export const babylonUnusedPlugin = {
  name: 'babylon-unused',
  enforce: 'pre',
  transform: {
    filter: { id: UNUSED },
    handler: (code) =>
      code
        .match(
          /^export \* from .*|(?<=^export (?:async )?(?:class|function|const|var|let) )\w+|(?<=^export \{ )\w+(?= \};)/gm,
        )
        .map((name) => (name.startsWith('export ') ? name : `export function ${name}() {}`))
        .join('\n'),
  },
};

/** For a page with the global script, every module of the engine is that one object. */
export const babylonGlobalPlugin = {
  name: 'babylon-global',
  enforce: 'pre',
  transform: {
    filter: { code: '@babylonjs/core' },
    handler: (code) =>
      code
        .replace(/\bimport\("@babylonjs\/core[^"]*"\)/g, 'Promise.resolve(BABYLON)')
        .replace(/(['"])@babylonjs\/core[^'"]*\1/g, '"babylonjs"'),
  },
};
