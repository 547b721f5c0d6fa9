/** What there is to label, and in what words. */
import type { Model } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { count, percent } from '@shoptwin/core/model/wording.js';
import { STATUSES, type MachineStatus } from '@shoptwin/core/twin/board.js';
import { within, type Point } from '../draw/spot.js';
import type { Agv } from '../fleet/fleet.js';
import type { Bay } from '../floor/bay.js';
import type { Emphasis, Floor } from '../floor/floor.js';
import { isLift, isLineHead } from '../floor/rails.js';
import type { Selection } from '../shop.js';
import { shortened, shortNames } from './names.js';

export interface Note {
  key: string;
  point: Point;
  /** Of two that would overlap, the higher is shown. From `URGENT` on, it is shown however far away it is. */
  rank: number;
  /** Whether it is left out from afar, where it would hide more than it tells. */
  quiet?: boolean;
  words(): Words;
}

export interface Words {
  name: string;
  /** Each with its tone. */
  facts: [text: string, tone?: string][];
  status?: MachineStatus;
  progress?: number;
  picks?: Selection;
  selected?: boolean;
}

export const URGENT = 3;
/** A workshop has few of these, and many machines that are alike. */
const LOGISTICS = 2;
const AGV = 2.4;
const RANKS: Partial<Record<MachineStatus, number>> = { down: URGENT, blocked: 2, unstaffed: 2, stale: 2 };

const namesIn = new WeakMap<Model, string[]>();

export function notesOn(
  { model, cast, layout, bays, yards, fleet, parts }: Floor,
  emphasis: Emphasis,
): Note[] {
  if (!namesIn.has(model)) namesIn.set(model, shortNames(model.machines.map(({ id }) => id)));
  const names = namesIn.get(model)!;
  const { selected, outlook } = emphasis;
  const notes = bays.map((bay, m): Note => {
    const { id } = bay.spec;
    const rank =
      selected.machine === id
        ? URGENT + 2
        : outlook?.bottleneck === id
          ? URGENT + 1
          : (RANKS[bay.station!.status] ?? 1);
    const point = outlook?.bottleneck === id ? { ...bay.label, y: bay.label.y + 0.75 } : bay.label;
    const quiet = rank < URGENT && !outlook && isRoutine(bay);
    return { key: id, point, rank, quiet, words: () => wordsFor(bay, names[m], model, emphasis) };
  });
  yards.all.forEach(({ name, count: held, label: point, direct }, y) => {
    const words = (): Words => ({ name, facts: [[count(held)]] });
    if (held > 0) notes.push({ key: `\0${y}`, point, rank: direct ? LOGISTICS : 0, words });
  });
  for (const { spec, spot } of layout.depots) {
    const words = (): Words => ({ name: shortened(spec.name ?? spec.id), facts: [] });
    const point = within(spot, cast.warehouse!.anchors.label);
    notes.push({ key: `\0warehouse ${spec.id}`, point, rank: LOGISTICS, words });
  }
  for (const [id, agv] of fleet.byId) {
    const { spot, shown } = agv.trip.vehicle;
    const point = within(spot, cast.agv.anchors.label);
    point.y += Math.max(...agv.piles);
    if (shown) notes.push({ key: `\0agv ${id}`, point, rank: AGV, words: () => wordsForAgv(agv) });
  }
  const part = parts.byJob.get(selected.job!);
  if (part) {
    const { job, spot, figure } = part;
    const risk = outlook?.risks.get(job.id);
    const facts: Words['facts'] = [[[job.product, job.step, job.status].filter(Boolean).join(' · ')]];
    if (risk) facts.push([`${percent(risk.chance)} on time`, risk.tone]);
    const point = { ...spot, y: spot.y + figure.size.y + 0.75 };
    notes.push({
      key: '\0job',
      point,
      rank: URGENT + 3,
      words: () => ({ name: shortened(job.id), facts, selected: true }),
    });
  }
  return notes;
}

/** On a line, or among a run's units. An infeed, a lift or a conveyor is blocked whenever it has a part ready. */
function isRoutine({ spec, station, cell, holdsQueue }: Bay): boolean {
  if (!cell.onRail) return holdsQueue && spec.kind === 'conveyor';
  return RANKS[station!.status] === undefined || isLineHead(spec) || isLift(spec);
}

function wordsForAgv({ trip: { spec, state }, load }: Agv): Words {
  const facts: Words['facts'] = [];
  if (state.status === 'loading') facts.push(['Loading']);
  else if (state.status === 'unloading') facts.push(['Unloading']);
  else if (load === 0 && state.haul !== undefined) facts.push([`for ${shortened(state.haul)}`]);
  if (load > 0) facts.push([`${count(load)}/${count(spec.capacity)}`]);
  return { name: shortened(spec.id), facts };
}

function wordsFor(bay: Bay, short: string, model: Model, { selected, outlook }: Emphasis): Words {
  const { id, name } = bay.spec;
  const { status, label, queue, work } = bay.station!;
  const { products } = catalogueOf(model);
  const isSelected = selected.machine === id;
  const load = outlook?.loads.get(id);
  const late = outlook ? [...work, ...queue].filter(({ job }) => outlook.risks.has(job.id)).length : 0;
  const facts: (Words['facts'][number] | false)[] = [
    isSelected && name !== undefined && [name],
    (isSelected || (status !== 'working' && status !== 'idle')) && [label, STATUSES[status].tone],
    work.some(({ job }) => products.get(job.product)!.prepares !== undefined) && ['Changeover'],
    queue.length > 0 && [`+${queue.length}`],
    load !== undefined && [`load ${percent(load)}`],
    outlook?.bottleneck === id && ['Bottleneck', 'warn'],
    late > 0 && [`${late} at risk`, 'bad'],
  ];
  return {
    name: isSelected ? id : short,
    facts: facts.filter((fact) => fact !== false),
    status,
    progress: bay.progress,
    picks: { machine: id },
    selected: isSelected,
  };
}
