/** Leaves out of a forecast's lists what the sections on lines and orders sum up. */
import { designOf, type Forecast, type ModelInput, type StateInput } from '@shoptwin/core';
import { isChore } from '@shoptwin/core/model/route.js';

export function outsideLines(result: Forecast, model: ModelInput, state?: StateInput): Forecast {
  const design = designOf(model);
  const idsOf = (list: readonly { id: string }[]): Set<string> => new Set(list.map(({ id }) => id));
  const written = idsOf([...design.machines, ...design.operators]);
  const isOutside = ({ id }: { id: string }): boolean =>
    written.has(id) || !design.lines.some((line) => id.startsWith(`${line.id}.`));
  const products = idsOf(design.products.filter((product) => !isChore(product)));
  const ordered = idsOf(state?.jobs?.filter(({ order }) => order) ?? []);
  return {
    ...result,
    machines: result.machines.filter(isOutside),
    operators: result.operators.filter(isOutside),
    jobs: result.jobs.filter(({ id, product, due }) => !ordered.has(id) && (products.has(product) || due)),
  };
}
