import type { Scene } from '@babylonjs/core/scene.js';
import { refuse } from '@shoptwin/core/model/input-error.js';
import { AttachedTwin } from './attached-twin.js';
import type { AttachOptions } from './options.js';
import type { Shop } from './shop.js';

export type { Location, Target } from './location.js';
export type { Appearance } from './options.js';
export type { Selection } from './shop.js';
export type { SkinInput } from './skin/schema.js';
export type { AttachedTwin, AttachOptions, Shop };

/** Adds a shop to a scene. The camera and the render loop stay the host's. */
export function attachTwin(scene: Scene, shop: Shop, options: AttachOptions = {}): AttachedTwin {
  if (!scene?.onBeforeRenderObservable) refuse('scene', '', 'expected a Babylon Scene.');
  if (typeof document === 'undefined') refuse('scene', '', 'attachTwin() runs only on a page.');
  return new AttachedTwin(scene, shop, options ?? {});
}
