import { shown } from '../model/wording.js';

/**
 * - `invalid`: malformed, or names something that is not in the model. Ignored.
 * - `repeated`: says again what the twin was told before. Ignored.
 * - `late`: older than the last observation of its job or machine. Ignored.
 * - `contradictory`: cannot follow from the state. The newer observation wins.
 */
export type FaultKind = 'invalid' | 'repeated' | 'late' | 'contradictory';

/** Something wrong with one event. It is reported, and the stream goes on. */
export class Fault extends Error {
  override readonly name = 'Fault';

  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly event: unknown,
  ) {
    super(message);
  }
}

/** What is wrong with the event in hand, if anything. */
export type Verdict = [kind: FaultKind, message: string] | undefined;

export function late(type: string, id: string, at: string): Verdict {
  return ['late', `"${type}" for ${shown(id)} at ${at} is older than what is known of it.`];
}
