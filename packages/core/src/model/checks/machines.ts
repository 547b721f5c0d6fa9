import { pair, type Catalogue } from '../catalogue.js';
import type { Problems } from '../problems.js';
import type { MachineSpec } from '../schema.js';
import { checkBounds, checkGap } from './durations.js';

export function checkMachines(problems: Problems, catalogue: Catalogue): void {
  const { machines, operators } = catalogue.model;
  const skills = new Set(operators.flatMap(({ skills }) => skills));
  machines.forEach((machine, m) => {
    const { failures, operator, setups } = machine;
    const place = `machines[${m}]`;
    if (failures) checkGap(problems, `${place}.failures.between`, failures.between);
    checkBounds(problems, `${place}.failures.repair`, failures?.repair);
    problems.requireKnown(`${place}.operator.skill`, operator?.skill, 'a skill of any operator', skills);
    if (operator?.during === 'setup' && setups.length === 0)
      problems.add(`${place}.operator.during`, 'this machine has no setups. Add them, or use "work".');
    checkSetups(problems, `${place}.setups`, machine, catalogue);
  });
}

function checkSetups(
  problems: Problems,
  list: string,
  { setups }: MachineSpec,
  { families }: Catalogue,
): void {
  const seen = new Set<string>();
  setups.forEach(({ from, to, time }, s) => {
    const place = `${list}[${s}]`;
    problems.requireKnown(`${place}.from`, from, 'a family of products', families);
    problems.requireKnown(`${place}.to`, to, 'a family of products', families);
    checkBounds(problems, `${place}.time`, time);
    if (seen.has(pair(from, to)))
      problems.add(place, 'an earlier entry has the same "from" and "to". Remove one.');
    seen.add(pair(from, to));
  });
}
