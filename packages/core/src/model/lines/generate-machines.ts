import type { Duration } from '../duration-schema.js';
import type { Written } from '../schema.js';
import type { Plot } from './plot.js';
import type { LineProduct } from './schema.js';

type Machine = Written<'machines'>;

export function machinesOf(plot: Plot): Machine[] {
  const { products, trayTransfer, liftPlaces } = plot.line;
  const last = products[0].processes.length - 1;
  const stations = plot.machines.map(({ id, station, side, process, robot }): Machine => {
    const swaps = products.map(({ id, processes }): Swap => [id, processes[process].swap]);
    if (trayTransfer !== undefined && process === last) swaps.push([plot.own('tray'), trayTransfer]);
    return {
      id,
      name: products[0].processes[process].id,
      kind: 'machining-centre',
      position: plot.positionAt(plot.xOf(station), side),
      queueLimit: 0,
      ...servedBy(robot, swaps),
    };
  });
  const lifts = Array.from({ length: liftPlaces > 0 ? last : 0 }, (_, p) => ({
    id: plot.own(`Lift${p + 1}`),
    kind: 'lift',
    position: plot.positionAfter(p),
    servers: liftPlaces,
    queueLimit: 0,
  }));
  return [...stations, ...lifts, ...headOf(plot)];
}

export function robotsOf({ robots, head, line }: Plot): Written<'operators'>[] {
  return [...robots, ...(head?.robot ? [{ id: head.robot, x: head.x }] : [])].map(({ id, x }) => ({
    id,
    skills: [id],
    rail: { speed: line.robotSpeed, x },
  }));
}

/** The infeed's queue is the buffer's raw stock. The outfeed's is the return conveyor, with a place for each station. */
function headOf(plot: Plot): Machine[] {
  if (!plot.head) return [];
  const { infeed, outfeed, robot, x } = plot.head;
  const { products, headRobot, buffer, stations } = plot.line;
  const swap = ({ id }: LineProduct): Swap => [id, headRobot!];
  return [
    { id: infeed, name: 'Infeed', queueLimit: buffer ? undefined : 0 },
    { id: outfeed, name: 'Outfeed', queueLimit: stations.length },
  ].map((machine, side) => ({
    ...machine,
    kind: 'conveyor',
    position: plot.positionAt(x, side),
    ...(robot && servedBy(robot, products.map(swap))),
  }));
}

type Swap = [family: string, time: Duration];

/** Every part is a setup, which the robot attends. Even one of no time must wait for the robot. */
function servedBy(robot: string, swaps: Swap[]): Pick<Machine, 'operator' | 'setups'> {
  return {
    operator: { skill: robot, during: 'setup' },
    setups: swaps.flatMap(([to, given]) => {
      const time: Duration = given || { type: 'uniform', min: 0, max: 0 };
      return [
        { to, time },
        { from: to, to, time },
      ];
    }),
  };
}
