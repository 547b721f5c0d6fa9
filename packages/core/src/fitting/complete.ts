import type { Distribution } from '../random/distribution.js';
import type { Stream } from '../random/stream.js';
import { lawOf } from './family.js';
import { LEAST_CHANCE, stepAround, type Estimated } from './likelihood.js';
import { pointsOf, type Points } from './points.js';
import type { Sample } from './sample.js';

/**
 * The tested values as they might have been, had none been rounded or cut short: what is unknown is drawn from the
 * fitted distribution. If its family is the true one, the result is again a sample of it, and can be tested as such.
 */
export function* completed(
  { family, distribution }: Estimated,
  { tested: { finished, open }, step, resolution, coarse }: Sample,
  stream: Stream,
): Generator<void, Points, void> {
  const law = lawOf(family, distribution);
  const values: number[] = [];
  function* add(count: number, draw: () => number): Generator<void, void, void> {
    for (let i = 0; i < count; i++) if (values.push(draw()) % 256 === 0) yield;
  }
  for (const [i, x] of finished.values.entries()) {
    const count = finished.counts[i];
    const vague = !family.discrete && (x === 0 || coarse || (resolution > 0 && count > 1));
    yield* add(count, vague ? within(law, ...stepAround(x, step), stream) : () => x);
  }
  for (const [i, x] of open.values.entries()) {
    const survival = law.survival(x);
    yield* add(open.counts[i], () => Math.max(x, law.inverseSurvival(survival * stream.uniform())));
  }
  return pointsOf(values);
}

function within(law: Distribution, low: number, high: number, stream: Stream): () => number {
  const [most, least] = [law.survival(low), law.survival(high)];
  return () => {
    const share = stream.uniform();
    const x = most - least > LEAST_CHANCE ? law.inverseSurvival(least + share * (most - least)) : NaN;
    return x > low && x <= high ? x : low + share * (high - low);
  };
}
