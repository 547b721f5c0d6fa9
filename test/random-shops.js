/** Random models for property tests. Times are mostly whole hours: they make ties, which is where the rules are hardest. */
import fc from 'fast-check';

export const START = '2027-01-04T00:00:00Z';
const hour = (h) => new Date(Date.parse(START) + h * 3_600_000).toISOString();

const RULES = ['fifo', 'spt', 'edd', 'mwkr', 'mor', 'critical-ratio'];
const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const MACHINES = ['M0', 'M1', 'M2', 'M3'];

const often = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, arbitrary);
export const whole = (min, max) => fc.integer({ min, max });
const duration = (min, max) =>
  fc.oneof(
    whole(min, max),
    whole(1, max).map((mean) => ({ type: 'exponential', mean })),
    whole(1, max).map((mean) => ({ type: 'poisson', mean })),
  );
const named = (prefix) => (items) => items.map((item, i) => ({ id: prefix + i, ...item }));
const clock = (h) => `${String(h % 24).padStart(2, '0')}:00`;

const shift = fc.tuple(whole(0, 23), whole(3, 16), fc.boolean()).map(([start, length, rests]) => ({
  days: DAYS,
  start: clock(start),
  end: clock(start + length),
  breaks: rests ? [{ start: clock(start + 1), end: clock(start + 2) }] : [],
}));
const calendar = often(fc.constantFrom('C0', 'C1'));
const stop = fc
  .tuple(whole(-2, 50), whole(1, 6))
  .map(([from, length]) => ({ from: hour(from), to: hour(from + length) }));

const BASIC_MACHINE = {
  servers: whole(1, 3),
  queueLimit: often(whole(0, 2)),
  dispatch: fc.constantFrom(...RULES),
  failures: often(fc.record({ between: duration(2, 12), repair: duration(0, 4) })),
};
const FULL_MACHINE = {
  ...BASIC_MACHINE,
  calendar,
  atShiftEnd: fc.constantFrom('pause', 'finish'),
  stops: seldom(fc.array(stop, { maxLength: 3 })),
  setups: often(
    fc
      .tuple(duration(0, 2), duration(1, 2))
      .map(([any, first]) => [{ time: any }, { to: 'F0', time: first }]),
  ),
  batch: seldom(fc.record({ size: whole(1, 3), maxWait: whole(0, 3) })),
  operator: often(fc.record({ skill: fc.constantFrom('a', 'b'), during: fc.constantFrom('work', 'setup') })),
};

const on = fc.dictionary(fc.constantFrom(...MACHINES), duration(1, 4), { minKeys: 1, maxKeys: 3 });
const outcomes = {
  chance: seldom(fc.constantFrom(0.3, 0.7)),
  scrap: seldom(fc.constant(0.2)),
  rework: seldom(fc.record({ chance: fc.constant(0.3), back: whole(0, 2) })),
  branches: seldom(whole(0, 4)),
};
const fullStep = fc.oneof(
  {
    arbitrary: fc.record({
      on,
      perPiece: seldom(duration(0, 1)),
      transport: seldom(duration(0, 2)),
      ...outcomes,
    }),
    weight: 5,
  },
  fc.record({ wait: duration(0, 5), ...outcomes }),
);

const product = (step, more) =>
  fc.record({
    arrivals: fc.oneof(duration(2, 8), duration(2, 8), fc.constant('saturated')),
    priority: fc.constantFrom(0, 0, 1, -1),
    dueAfter: often(whole(1, 30)),
    route: fc.array(step, { minLength: 1, maxLength: 4 }).map(named('S')),
    ...more,
  });
const lists = (machine, product) => ({
  timeUnit: fc.constant('h'),
  machines: fc.array(fc.record(machine), { minLength: 4, maxLength: 4 }).map(named('M')),
  products: fc.array(product, { minLength: 1, maxLength: 3 }).map(named('P')),
});

/** Servers, limited queues, rules, failures and saturation. */
export const basicShops = fc.record(lists(BASIC_MACHINE, product(fc.record({ on }))));

/** Every feature mixed. */
export const fullShops = fc
  .record({
    ...lists(
      FULL_MACHINE,
      product(fullStep, {
        quantity: whole(1, 3),
        materials: seldom(fc.constantFrom({ X: 1 }, { X: 0.5, Y: 2 })),
      }),
    ),
    calendars: fc
      .array(fc.record({ shifts: fc.array(shift, { minLength: 1, maxLength: 2 }) }), {
        minLength: 2,
        maxLength: 2,
      })
      .map(named('C')),
    operators: fc
      .tuple(
        ...[['a'], ['a', 'b'], ['b']].map((skills) => fc.record({ skills: fc.constant(skills), calendar })),
      )
      .map(named('O')),
    materials: fc.tuple(whole(0, 9), duration(2, 9), whole(1, 40)).map(([stock, every, at]) => [
      { id: 'X', stock, resupply: { every, quantity: 3 } },
      { id: 'Y', stock, deliveries: [{ at: hour(at), quantity: 12 }] },
    ]),
  })
  .map((model) => makeValid(structuredClone(model)));

function makeValid(model) {
  for (const { operator, setups } of model.machines) if (operator && !setups) operator.during = 'work';
  model.products.forEach((product, p) => {
    product.family = `F${p % 2}`;
    product.route.forEach((step, s) => {
      if (step.rework)
        step.rework = { chance: step.rework.chance, to: `S${Math.max(0, s - step.rework.back)}` };
      if (step.branches !== undefined)
        step.branches = [{ chance: 0.3, ...(product.route[step.branches] && { to: `S${step.branches}` }) }];
      const single = Object.keys(step.on ?? {}).filter((id) => !model.machines[MACHINES.indexOf(id)].batch);
      if (step.perPiece !== undefined)
        step.perPiece = Object.fromEntries(single.map((id) => [id, step.perPiece]));
    });
    const [first] = product.route;
    if (product.arrivals === 'saturated' && (!first.on || first.chance || first.transport !== undefined))
      product.arrivals = 3;
  });
  return { ...model, timeZone: 'UTC', targets: { day: 5 } };
}
