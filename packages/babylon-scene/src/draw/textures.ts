/** The two textures that PBR needs, computed so that nothing is fetched. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawCubeTexture } from '@babylonjs/core/Materials/Textures/rawCubeTexture.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { SphericalPolynomial } from '@babylonjs/core/Maths/sphericalPolynomial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { clamp } from '@shoptwin/core/stats/clamp.js';
import { eased } from './spot.js';

const SIZE = 32;

/** `colour` takes a place from 0 to 1 each way. */
function pixels(colour: (u: number, v: number) => number[]): Uint8Array {
  const bytes = new Uint8Array(4 * SIZE * SIZE);
  for (let i = 0; i < SIZE * SIZE; i++) {
    const channels = colour(((i % SIZE) + 0.5) / SIZE, (Math.floor(i / SIZE) + 0.5) / SIZE);
    bytes.set([...channels.map((value) => 255 * clamp(value)), 255], 4 * i);
  }
  return bytes;
}

/**
 * What a surface reflects, by how squarely it is seen and how rough it is, after Karis's fit for mobile devices.
 * Babylon wants the part that is the same for every material in red, and the whole for a mirror in green.
 */
export function reflectanceLookUp(scene: Scene): RawTexture {
  const data = pixels((facing, roughness) => {
    const smooth = 1 - roughness;
    const grazing = Math.min(smooth * smooth, 2 ** (-9.28 * facing)) * smooth + 0.0425 - 0.0275 * roughness;
    const scale = 1.04 - 0.572 * roughness - 1.04 * grazing;
    const bias = 1.04 * grazing + 0.022 * roughness - 0.04;
    return [bias, scale + bias, 0];
  });
  const texture = RawTexture.CreateRGBATexture(
    data,
    SIZE,
    SIZE,
    scene,
    false,
    false,
    Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
  );
  texture.wrapU = texture.wrapV = Constants.TEXTURE_CLAMP_ADDRESSMODE;
  return texture;
}

/** A factory hall, as its machines would mirror it: a bright roof with rows of lamps, grey walls and a darker floor. */
export function hallLight(scene: Scene): RawCubeTexture {
  const brightness = (up: number): number => 0.2 + 0.3 * eased(1.5 * up + 0.6) + 0.3 * eased(up);
  const grey = (value: number): number[] => [0.97 * value, value, 1.04 * value];
  const wall = pixels((u, v) => grey(brightness((1 - 2 * v) / Math.hypot(2 * u - 1, 2 * v - 1, 1))));
  const roof = pixels((u) => grey(0.8 + 0.2 * Math.cos(6 * Math.PI * u)));
  const floor = pixels(() => grey(brightness(-1)));
  const [format, type] = [Constants.TEXTUREFORMAT_RGBA, Constants.TEXTURETYPE_UNSIGNED_BYTE];
  const texture = new RawCubeTexture(scene, [wall, wall, roof, floor, wall, wall], SIZE, format, type, true);
  texture.gammaSpace = false;
  // Its diffuse light, which Babylon would otherwise read back from the GPU.
  const diffuse = new SphericalPolynomial();
  for (const term of [diffuse.xx, diffuse.yy, diffuse.zz]) term.copyFrom(Vector3.FromArray(grey(0.44)));
  diffuse.y.copyFrom(Vector3.FromArray(grey(0.1)));
  texture.sphericalPolynomial = diffuse;
  return texture;
}
