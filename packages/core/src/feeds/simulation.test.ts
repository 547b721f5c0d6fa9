/** Properties of the plant, over random shops with every feature mixed. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { basicShops, fullShops, START as at, whole } from '../../../../test/random-shops.js';
import { NONE } from '../kernel/tables.js';
import { isPaused, needsOperator } from '../plant/machine.js';
import { DOWN, jobs, machines, operations, queues, servers } from '../plant/tables.js';
import { totals } from '../plant/totals.js';
import { parseState } from '../twin/parse-state.js';
import { familiesOn } from '../twin/state.js';
import { Twin } from '../twin/twin.js';
import { Simulation } from './simulation.js';

const RUNS = Number(process.env.RUNS ?? 1);
const runs = (count) => ({ seed: Number(process.env.SEED ?? 1), endOnFailure: true, numRuns: count * RUNS });

/** Events do not say which of several servers a batch is on. */
const tellsSetups = ({ setups, batch, servers }) => setups?.length > 0 && (!batch || servers === 1);

/** Each machine as the plant's own tables have it. */
function floorOfPlant({ plant, narrator }) {
  const describe = (job, status, operator = '', paused = false) =>
    [
      narrator.idOf(job),
      status,
      plant.steps[operations.step[jobs.operation[job]]].spec.id,
      jobs.quantity[job],
      operator,
      paused,
    ].join();
  const rows = [...Array(jobs.rows).keys()];
  return plant.machines.map(({ spec }, m) => {
    const own = Array.from({ length: machines.servers[m] }, (_, s) => machines.firstServer[m] + s);
    const onServers = own.flatMap((server) => {
      if (servers.holding[server] > 0)
        return rows.filter((job) => jobs.blocking[job] === server).map((job) => describe(job, 'blocked'));
      const load = [];
      for (let job = servers.job[server]; job !== NONE; job = jobs.mate[job]) load.push(job);
      const operator = plant.catalogue.model.operators[servers.operator[server]]?.id;
      const status = servers.settingUp[server] ? 'setup' : 'processing';
      return load.map((job) => describe(job, status, operator, isPaused(server) && needsOperator(server)));
    });
    const families = own.flatMap((server) => plant.families[servers.family[server]] ?? []);
    return {
      down: (machines.stopped[m] & DOWN) > 0,
      queued: queues.length[m],
      moving: machines.inbound[m],
      onServers: onServers.sort(),
      families: tellsSetups(spec) ? families.sort() : [],
    };
  });
}

function floorOfState(model, state) {
  const piecesOf = (job) => job.quantity ?? model.products.find(({ id }) => id === job.product).quantity ?? 1;
  return model.machines.map((spec) => {
    const here = (...statuses) =>
      state.jobs.filter(({ machine, status }) => machine === spec.id && statuses.includes(status));
    return {
      down: state.machines[spec.id]?.status === 'down',
      queued: here('queued').length,
      moving: here('moving').length,
      onServers: here('setup', 'processing', 'blocked')
        .map((job) => [job.id, job.status, job.step, piecesOf(job), job.operator, job.paused ?? false].join())
        .sort(),
      families: tellsSetups(spec) ? familiesOn(state.machines[spec.id]) : [],
    };
  });
}

function jobsInPlant() {
  let spare = 0;
  for (let job = jobs.spare; job !== NONE; job = jobs.next[job]) spare++;
  return jobs.rows - spare;
}

/** Runs three legs, each from the twin's state after the last, and checks the two against each other on the way. */
function follow(model, seed, check) {
  const twin = new Twin(model, { at, operators: model.operators && { O1: { status: 'absent' } }, made: {} });
  const faults = [];
  twin.fault$.subscribe(({ message, event }) => faults.push([message, event]));
  for (let leg = 0, made = 0; leg < 3; leg++, made += totals.parts) {
    const simulation = new Simulation(model, {
      state: twin.state,
      seed: seed + leg,
      isTaken: (id) => twin.history.departures.get(id),
    });
    for (const time of [0, 3, 7.5, 12, 25]) {
      const events = simulation.runUntil(time);
      twin.push(events);
      const { state } = twin;
      expect(faults).toEqual([]);
      expect(events.map((event) => event.at)).toEqual(events.map((event) => event.at).sort());
      const floor = floorOfPlant(simulation);
      expect(floorOfState(model, state)).toEqual(floor);
      expect(state.jobs).toHaveLength(jobsInPlant());
      parseState(state, twin.model);
      check({ floor, state, plant: simulation.plant, made: made + totals.parts });
    }
  }
  return twin;
}

test("reducing a run's events gives the plant's own state, also when the run starts from a snapshot", () => {
  const property = fc.property(basicShops, fc.nat(), (model, seed) => {
    follow(model, seed, ({ floor }) =>
      model.machines.forEach(({ queueLimit = Infinity, servers }, m) => {
        const { down, queued, onServers } = floor[m];
        expect(queued + onServers.length).toBeLessThanOrEqual(queueLimit + servers);
        // No server stands idle while a job waits for it.
        expect(down || queued === 0 || onServers.length === servers).toBe(true);
      }),
    );
  });
  fc.assert(property, runs(200));
});

test('that holds with every feature mixed, for stock, output and working times too', () => {
  const property = fc.property(fullShops, fc.nat(), (model, seed) => {
    const twin = follow(model, seed, ({ state, plant, made }) => {
      expect([state.materials.X.stock, state.materials.Y.stock]).toEqual(
        plant.stocks.map(({ amount }) => amount),
      );
      expect(state.made.week).toBe(made);
      const staff = state.jobs.filter(({ operator }) => operator);
      for (const { operator, machine } of staff) {
        expect(staff.filter((job) => job.operator === operator && job.machine !== machine)).toEqual([]);
        const { skill } = model.machines.find(({ id }) => id === machine).operator;
        expect(model.operators.find(({ id }) => id === operator).skills).toContain(skill);
      }
    });
    // The twin works out each pause from the calendars and the events, and must find the fixed times again.
    for (const { kind, whole, product, step, machine, worked } of twin.history.operations) {
      const { on, perPiece, wait } = model.products
        .find(({ id }) => id === product)
        .route.find(({ id }) => id === step);
      const time = wait ?? on[machine];
      const alone = !model.machines.find(({ id }) => id === machine)?.batch;
      if (kind === 'work' && whole && alone && !perPiece && typeof time === 'number')
        expect(worked / 36e5).toBeCloseTo(time, 4);
    }
  });
  fc.assert(property, runs(500));
});

test('choosing at once, where that is allowed, changes nothing', () => {
  const property = fc.property(fc.oneof(basicShops, fullShops), fc.nat(), (model, seed) => {
    // Half of the machines are left plain, as only those choose at once.
    const plain = ({ id, servers, dispatch, failures, calendar }) => ({
      id,
      servers,
      dispatch,
      failures,
      calendar,
    });
    const mixed = {
      ...model,
      machines: model.machines.map((machine, m) => (m < 2 + (seed % 3) ? plain(machine) : machine)),
    };
    // What takes no time at all has no order of its own among the choices of its instant.
    const timed = JSON.parse(
      JSON.stringify(mixed)
        .replace(/"poisson"/g, '"exponential"')
        .replace(/"(transport|wait|time|repair)":0/g, '"$1":1'),
    );
    const [prompt, patient] = [false, true].map((waits) => {
      const simulation = new Simulation(timed, { state: { at }, seed });
      if (waits) machines.patient.fill(1, 0, 4);
      return simulation
        .runUntil(80)
        .map((event) => JSON.stringify(event))
        .sort();
    });
    expect(prompt).toEqual(patient);
  });
  fc.assert(property, runs(400));
});

test('events that come twice, or out of order, still give the true state', () => {
  fc.assert(
    fc.property(basicShops, fc.nat(), fc.infiniteStream(whole(0, 40)), (model, seed, delays) => {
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
    }),
    runs(300),
  );
});
