const MOST_STEPS = 8;
/** What the chances of a fork may lack of 1, and still mean all. */
const ROUNDING = 0.001;

/**
 * The steps on machines that a job is likeliest to take. At a fork it takes the likeliest way that is new to it,
 * so that rework does not hold it in a loop.
 */
export function usualSteps({ route }) {
  const taken = new Set();
  for (let step = route[0]; step && !taken.has(step);) {
    taken.add(step);
    const next = route[route.indexOf(step) + 1];
    const ways = (step.branches ?? []).map(({ to, chance }) => ({
      step: route.find(({ id }) => id === to),
      chance,
    }));
    const straight = 1 - ways.reduce((sum, { chance }) => sum + chance, 0);
    if (straight > ROUNDING) ways.push({ step: next, chance: straight });
    step = ways.filter((way) => !taken.has(way.step)).sort((a, b) => b.chance - a.chance)[0]?.step;
  }
  const names = [...taken]
    .filter(({ wait, chance = 1 }) => wait === undefined && chance >= 0.5)
    .map(({ id, name }) => name ?? id);
  return names.length > MOST_STEPS ? [...names.slice(0, MOST_STEPS), '…'] : names;
}
