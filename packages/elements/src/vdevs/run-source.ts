import type { ModelInput } from '@shoptwin/core';
import { Source, type SourceHost } from '../shared/source.js';
import { twinCode } from '../shared/twin-code.js';

/** What the views inside a workbench follow: the twin of a run, which no attribute gives. */
export class RunSource extends Source {
  constructor(host: SourceHost) {
    super(host, twinCode);
    this.update({ simulated: true, hasNoFuture: true, held: true, loading: true });
  }

  override hostUpdate(): void {}

  override adopt(): void {
    this.report('The model of this shop comes from a VDEVS source. Edit that instead.');
  }

  prepare(): Promise<void> {
    return this.code.load();
  }

  /** A model that is past the twin's limits can still be run, so only the views are told of that. */
  show(model?: ModelInput, at?: string): void {
    try {
      this.goLive(model && new this.code.Class!(model, { at: at! }));
    } catch (error) {
      this.goLive(undefined);
      this.update({ error: error as Error });
    }
  }
}
