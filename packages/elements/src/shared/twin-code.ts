import type { ModelInput, StateInput, Twin } from '@shoptwin/core';
import { Snapshot } from '@shoptwin/core/twin/snapshot.js';

/** A `Twin`, or a `Snapshot`, which lacks all that has to do with events. */
export interface Twinlike
  extends
    Pick<Twin, 'model' | 'state' | 'changedAt' | 'change$'>,
    Partial<Pick<Twin, 'push' | 'fault$' | 'keep' | 'trackRecord' | 'drift'>> {
  withModel(model: ModelInput): Twinlike;
}

/** The class that a tag keeps its shop in. `Class` is set once `load` has resolved, if not before. */
export interface TwinCode<Kept extends Twinlike> {
  Class?: new (model: ModelInput, state?: StateInput) => Kept;
  load(): Promise<void>;
}

export const snapshotCode: TwinCode<Twinlike> = { Class: Snapshot, load: () => Promise.resolve() };

/** Loaded on demand, so that a lone forecast does without the reducer. */
export const twinCode: TwinCode<Twin> = {
  async load() {
    this.Class ??= (await import('@shoptwin/core/twin/twin.js')).Twin;
  },
};
