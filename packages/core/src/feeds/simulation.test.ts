/** Properties of the plant, over random shops with every feature mixed. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NONE } from '../kernel/tables.js';
import { DISPATCH_RULES } from '../model/schema.js';
import { jobs, machines, operations, queues, servers } from '../plant/tables.js';
import { parseState } from '../twin/parse-state.js';
import { Twin } from '../twin/twin.js';
import { Simulation } from './simulation.js';

const at = '2027-01-04T00:00:00Z';
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const whole = (min, max) => fc.integer({ min, max });
// Whole numbers make ties, which is where the rules are hardest.
const duration = (min, max) =>
  fc.oneof(
    whole(min, max),
    whole(1, max).map((mean) => ({ type: 'exponential', mean })),
    whole(1, max).map((mean) => ({ type: 'poisson', mean })),
  );

function shops({ coupled }) {
  const machine = fc.record({
    servers: whole(1, 3),
    queueLimit: coupled ? optional(whole(0, 2)) : fc.constant(undefined),
    dispatch: fc.constantFrom(...DISPATCH_RULES),
    failures: optional(fc.record({ between: duration(2, 12), repair: duration(0, 4) })),
  });
  const route = fc.array(
    fc.dictionary(fc.constantFrom('M0', 'M1', 'M2', 'M3'), duration(1, 4), { minKeys: 1, maxKeys: 3 }),
    { minLength: 1, maxLength: 4 },
  );
  const product = fc.record({
    arrivals: coupled ? fc.oneof(duration(2, 8), duration(2, 8), fc.constant('saturated')) : duration(2, 8),
    priority: fc.constantFrom(0, 0, 1, -1),
    dueAfter: optional(whole(1, 30)),
    route: route.map((steps) => steps.map((on, s) => ({ id: `S${s}`, on }))),
  });
  const named = (prefix) => (items) => items.map((item, i) => ({ id: prefix + i, ...item }));
  return fc.record({
    timeUnit: fc.constant('h'),
    machines: fc.array(machine, { minLength: 4, maxLength: 4 }).map(named('M')),
    products: fc.array(product, { minLength: 1, maxLength: 3 }).map(named('P')),
  });
}

/** For each machine, read from the plant's own tables: whether it is down, its queue's length, and its servers' jobs. */
function floorOfPlant(simulation) {
  const { plant } = simulation;
  const describe = (job) => {
    const id = simulation.known(job)?.id ?? simulation.names[job];
    const step = plant.steps[operations.step[jobs.operation[job]]].id;
    return `${id} ${jobs.blocking[job] === NONE ? 'processing' : 'blocked'} ${step}`;
  };
  return plant.machines.map((_, m) => {
    const held = [...servers.job.subarray(machines.firstServer[m]).subarray(0, machines.servers[m])];
    return [
      machines.down[m] > 0,
      queues.length[m],
      held
        .filter((job) => job !== NONE)
        .map(describe)
        .sort(),
    ];
  });
}

function floorOfState(model, state) {
  return model.machines.map(({ id }) => {
    const here = state.jobs.filter(({ machine }) => machine === id);
    const held = here
      .filter(({ status }) => status !== 'queued')
      .map((job) => `${job.id} ${job.status} ${job.step}`);
    return [state.machines[id]?.status === 'down', here.length - held.length, held.sort()];
  });
}

function jobsInPlant() {
  let spare = 0;
  for (let job = jobs.spare; job !== NONE; job = jobs.next[job]) spare++;
  return jobs.rows - spare;
}

test("reducing a run's events gives the plant's own state, also when the run starts from a snapshot", () => {
  fc.assert(
    fc.property(shops({ coupled: true }), fc.nat(), (model, seed) => {
      const twin = new Twin(model, { at });
      for (let leg = 0; leg < 3; leg++) {
        const simulation = new Simulation(model, { state: twin.state, seed });
        for (const time of [0, 3, 7.5, 12, 25]) {
          const events = simulation.runUntil(time);
          twin.push(events);
          const floor = floorOfPlant(simulation);
          expect(events.map((event) => event.at)).toEqual(events.map((event) => event.at).sort());
          expect(floorOfState(model, twin.state)).toEqual(floor);
          expect(twin.state.jobs).toHaveLength(jobsInPlant());
          model.machines.forEach(({ queueLimit = Infinity, servers }, m) => {
            const [down, waiting, held] = floor[m];
            expect(waiting + held.length).toBeLessThanOrEqual(queueLimit + servers);
            // No server stands idle while a job waits for it.
            expect(down || waiting === 0 || held.length === servers).toBe(true);
          });
          parseState(twin.state, twin.model);
        }
      }
      expect(twin.faults).toEqual({ invalid: 0, repeated: 0, late: 0, contradictory: 0 });
    }),
    { seed: 1, endOnFailure: true, numRuns: 400 },
  );
});

test('choosing at once, where that is allowed, changes nothing', () => {
  fc.assert(
    fc.property(shops({ coupled: false }), fc.nat(), (model, seed) => {
      const [prompt, patient] = [false, true].map((coupled) => {
        const simulation = new Simulation(model, { state: { at }, seed });
        simulation.plant.coupled = coupled;
        return simulation
          .runUntil(80)
          .map((event) => JSON.stringify(event))
          .sort();
      });
      expect(prompt).toEqual(patient);
    }),
    { seed: 1, endOnFailure: true, numRuns: 200 },
  );
});

test('events that come twice, or out of order, still give the true state', () => {
  fc.assert(
    fc.property(
      shops({ coupled: true }),
      fc.nat(),
      fc.infiniteStream(whole(0, 40)),
      (model, seed, delays) => {
        const events = new Simulation(model, { state: { at }, seed })
          .runUntil(40)
          .map((event, id) => ({ ...event, id }));
        // Those of one instant keep their order, as nothing else could tell it.
        const lag = new Map(events.map((event) => [event.at, delays.next().value]));
        const shuffled = [...events].sort(
          (a, b) =>
            Date.parse(a.at) / 36e5 + lag.get(a.at) / 10 - (Date.parse(b.at) / 36e5 + lag.get(b.at) / 10) ||
            a.at.localeCompare(b.at),
        );
        const [truth, twin] = [events, shuffled.flatMap((event) => [event, event])].map((feed) => {
          const one = new Twin(model, { at });
          one.push(feed);
          return one;
        });
        const places = ({ state }) =>
          state.jobs
            .map(({ id, product, status, step, machine, since, due }) =>
              [id, product, status, step, machine, since, due].join(),
            )
            .sort();
        expect(places(twin)).toEqual(places(truth));
        expect(floorOfState(model, twin.state)).toEqual(floorOfState(model, truth.state));
        expect(twin.faults.repeated).toBeGreaterThanOrEqual(events.length);
      },
    ),
    { seed: 1, endOnFailure: true, numRuns: 300 },
  );
});
