/** What there is to label, and in what words. */
import type { Model } from '@shoptwin/core';
import { count, percent } from '@shoptwin/core/model/wording.js';
import { STATUSES, type MachineStatus } from '@shoptwin/core/twin/board.js';
import type { Point } from '../draw/spot.js';
import type { Bay } from '../floor/bay.js';
import type { Emphasis, Floor } from '../floor/floor.js';
import type { Selection } from '../shop.js';
import { shortened, shortNames } from './names.js';

export interface Note {
  key: string;
  point: Point;
  /** Of two that would overlap, the higher is shown. From `URGENT` on, it is shown however far away it is. */
  rank: number;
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
const RANKS: Partial<Record<MachineStatus, number>> = { down: URGENT, blocked: 2, unstaffed: 2 };

const namesIn = new WeakMap<Model, string[]>();

export function notesOn({ model, bays, yards, parts }: Floor, emphasis: Emphasis): Note[] {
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
    return { key: id, point, rank, words: () => wordsFor(bay, names[m], emphasis) };
  });
  yards.forEach(({ name, count: held, door }, y) => {
    const point = { x: door.x, y: 1, z: door.z - 2.2 };
    if (held > 0)
      notes.push({ key: `\0${y}`, point, rank: 0, words: () => ({ name, facts: [[count(held)]] }) });
  });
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

function wordsFor(bay: Bay, short: string, { selected, outlook }: Emphasis): Words {
  const { id, name } = bay.spec;
  const { status, queue, work } = bay.station!;
  const isSelected = selected.machine === id;
  const load = outlook?.loads.get(id);
  const late = outlook ? [...work, ...queue].filter(({ job }) => outlook.risks.has(job.id)).length : 0;
  const facts: (Words['facts'][number] | false)[] = [
    isSelected && name !== undefined && [name],
    (isSelected || (status !== 'working' && status !== 'idle')) && [
      STATUSES[status].label,
      STATUSES[status].tone,
    ],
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
