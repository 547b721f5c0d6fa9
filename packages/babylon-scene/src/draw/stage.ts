import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { IDisposable, Scene } from '@babylonjs/core/scene.js';
import { Batch } from './batch.js';
import { hallLight, reflectanceLookUp } from './textures.js';

/** All that one dressing of a shop puts in a scene. Its coordinates are right-handed, whatever the scene's are. */
export class Stage {
  readonly node: TransformNode;
  readonly batches: Batch[] = [];
  /** Is told of each new batch. */
  onBatch: ((batch: Batch) => void) | undefined;
  private owned: IDisposable[] | undefined = [];
  private lookUp: BaseTexture | undefined;
  private surroundings: BaseTexture | undefined;
  /** The batches that have not been seen to be ready. */
  private unready: Batch[] = [];

  constructor(
    readonly scene: Scene,
    parent: TransformNode,
  ) {
    this.node = this.own(new TransformNode('shoptwin floor', scene));
    this.node.parent = parent;
    if (!scene.useRightHandedSystem) this.node.scaling.z = -1;
  }

  /** A NullEngine, on which hosts run their tests, has no canvas, no reflections or shadows, and no shaders to wait for. */
  get isSeen(): boolean {
    return Boolean(this.scene.getEngine().getRenderingCanvas());
  }

  /** What comes after the end, as a file that was still loading does, is disposed of at once. */
  own<Thing extends IDisposable>(thing: Thing): Thing {
    if (this.owned) this.owned.push(thing);
    else thing.dispose();
    return thing;
  }

  /**
   * A new PBR material takes its scene's look-up table, and Babylon's own is an image that a strict
   * Content-Security-Policy forbids. This lends ours to a scene that has none, and returns what takes it back.
   */
  lendLookUp(): () => void {
    const { scene } = this;
    const before = scene.environmentBRDFTexture;
    // It may be on loan already, and then the first lender takes it back.
    if (before) return () => undefined;
    scene.environmentBRDFTexture = this.lookUp ??= this.own(reflectanceLookUp(scene));
    return () => void (scene.environmentBRDFTexture = before);
  }

  batchOf(mesh: Mesh, material: PBRMaterial): Batch {
    // Metal with nothing to reflect is black.
    if (!this.scene.environmentTexture && !material.unlit && this.isSeen)
      material.reflectionTexture = this.surroundings ??= this.own(hallLight(this.scene));
    Object.assign(mesh, { parent: this.node, material, receiveShadows: !material.unlit });
    const batch = new Batch(this.own(mesh));
    this.batches.push(batch);
    this.unready.push(batch);
    this.onBatch?.(batch);
    return batch;
  }

  /**
   * Has the layers from one on drawn again, in order. Each batch holds its copies by layer, so those of the layers
   * before are left as they are.
   */
  refill(layers: readonly (() => void)[], from: number): void {
    for (const batch of this.batches) batch.count = batch.marks[from - 1] ?? 0;
    for (let layer = from; layer < layers.length; layer++) {
      layers[layer]();
      for (const batch of this.batches) batch.marks[layer] = batch.count;
    }
    for (const batch of this.batches) batch.upload();
  }

  /**
   * Whether the frame just drawn showed everything. Shaders compile in the background when they are first needed,
   * so one that is ready now may have been too late for it.
   */
  wasWhole(): boolean {
    const isWanted = ({ count }: Batch): boolean => count > 0;
    if (!this.isSeen || !this.unready.some(isWanted)) return true;
    this.unready = this.unready.filter((batch) => !isWanted(batch) || !batch.mesh.isReady(true));
    return false;
  }

  dispose(): void {
    for (const thing of this.owned?.reverse() ?? []) thing.dispose();
    this.owned = undefined;
  }
}
