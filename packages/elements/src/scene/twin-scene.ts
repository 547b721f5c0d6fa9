import type { Forecast } from '@shoptwin/core';
import type { Location, Target } from '@shoptwin/babylon-scene/location.js';
import type { SkinInput } from '@shoptwin/babylon-scene/skin/schema.js';
import type { PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { ForecastView } from '../shared/forecast-view.js';
import { LazyBody } from '../shared/lazy-body.js';
import { hostStyles, viewStyles } from '../shared/styles.js';
import type { SceneBody } from './scene.js';

/**
 * The shop in 3D.
 *
 * @slot machine:ID - Is kept above the machine with that id.
 * @slot heading - Replaces the shop's name.
 * @slot actions - Goes at the end of the header.
 * @slot loading - Shown until the first full frame.
 * @slot empty - Shown while there is no model.
 * @slot error - Replaces an error's message.
 * @fires twin-ready - The first full frame has been drawn.
 * @fires twin-select - The user has picked a machine or a job.
 * @fires twin-result - Each forecast of the overlay.
 * @fires twin-error - There is no WebGL, part of a skin cannot be used, or positions look mistaken.
 * @csspart frame - Everything.
 * @csspart header
 * @csspart stage - The picture.
 * @csspart label - It is also the part of its machine's status, and `selected`.
 * @csspart pin - Holds what is slotted onto a machine.
 * @csspart legend
 * @cssprop --twin-scene-height - Of the picture, in a tag with no height of its own.
 */
export class TwinScene extends ForecastView {
  static override styles = [hostStyles, viewStyles];

  /** A URL, or as a property the skin itself. Default: the built-in models. */
  @property() skin?: string | SkinInput | null;
  /** Default: the overview. `follow` keeps to the picked job. */
  @property({ reflect: true }) view?: 'overview' | 'top' | 'follow';
  /** Whether to show the forecast's load, bottleneck and late jobs. */
  @property({ type: Boolean, reflect: true }) overlay = false;
  @property({ type: Boolean, attribute: 'no-labels' }) noLabels = false;
  /** Where `dist/` is served, if not beside the script. */
  @property({ attribute: 'assets-url' }) assetsUrl?: string | null;

  /** @internal */
  protected override readonly lazy: LazyBody<SceneBody> = new LazyBody(this, async () => {
    const [{ SceneBody }, { Viewer }] = await Promise.all([
      import('./scene.js'),
      import('@shoptwin/babylon-scene/viewer/viewer.js'),
    ]);
    return new SceneBody(this, Viewer);
  });

  /** The forecast of the overlay. */
  get result(): Forecast | undefined {
    return this.lazy.body?.result;
  }

  /** Where a job, a machine, an operator or a node of a model was last drawn. */
  locate(target: Target): Location | undefined {
    return this.lazy.body?.viewer?.twin?.locate(target);
  }

  protected override updated(changed: PropertyValues): void {
    this.lazy.body?.updated(changed);
  }
}
