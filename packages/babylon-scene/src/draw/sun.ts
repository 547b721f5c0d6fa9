import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Area } from '../floor/area.js';
import type { Stage } from './stage.js';

const NAME = 'shoptwin sun';
const DIRECTION = [0.62, -1, -0.3];
/** Past this many metres across, a floor gets the larger shadow map. */
const LARGE = 70;

/** One light, and the shadows of what stands still. They are drawn once, so they cost a frame no draw calls. */
export class Sun {
  private readonly shadows: ShadowGenerator;

  /** Whether a scene has no lights of its host's. */
  static isNeededIn({ lights }: Scene): boolean {
    return lights.every(({ name }) => name === NAME);
  }

  constructor(
    private readonly stage: Stage,
    { x, z, width, depth }: Area,
  ) {
    const reach = Math.hypot(width, depth) + 6;
    const direction = Vector3.FromArray(DIRECTION).normalize();
    const light = stage.own(new DirectionalLight(NAME, direction, stage.scene));
    light.parent = stage.node;
    light.position = new Vector3(x, 0, z).subtract(direction.scale(reach / 2));
    Object.assign(light, { intensity: 2.3, shadowFrustumSize: reach, shadowMinZ: 0, shadowMaxZ: reach });
    light.diffuse.set(1, 0.97, 0.92);
    // Another twin in the scene has a sun of its own.
    light.includedOnlyMeshes = stage.batches.map(({ mesh }) => mesh);
    stage.onBatch = ({ mesh }) => light.includedOnlyMeshes.push(mesh);

    const size = reach > LARGE ? 4096 : 2048;
    this.shadows = stage.own(new ShadowGenerator(size, light));
    Object.assign(this.shadows, {
      usePercentageCloserFiltering: true,
      bias: 1.5 / size,
      normalBias: reach / size,
    });
    this.shadows.filteringQuality = ShadowGenerator.QUALITY_MEDIUM;
    this.cast();
  }

  /** Has the shadows drawn once more, of what now stands still. */
  cast(): void {
    const map = this.shadows.getShadowMap()!;
    map.renderList = this.stage.batches.filter(({ still }) => still).map(({ mesh }) => mesh);
    map.refreshRate = 0;
  }

  /** Whether the shadows are still to be drawn, as they are until their shaders have compiled. */
  get isOwed(): boolean {
    return this.shadows.getShadowMap()!.currentRefreshId === -1;
  }
}
