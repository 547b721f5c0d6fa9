import type { Catalogue } from '../catalogue.js';
import { flowOf } from '../flow.js';
import type { Problems } from '../problems.js';
import { stepTime } from '../route.js';
import type { ProductSpec, StepSpec } from '../schema.js';
import { shown } from '../wording.js';
import { checkBounds, checkGap, ENDLESS } from './durations.js';

export function checkProduct(
  problems: Problems,
  place: string,
  product: ProductSpec,
  catalogue: Catalogue,
): void {
  const { arrivals, materials = {}, route } = product;
  if (catalogue.isPulled(product)) checkPulled(problems, `${place}.route[0]`, catalogue.pacersOf(product));
  else if (arrivals !== undefined && arrivals !== 'saturated')
    checkGap(problems, `${place}.arrivals`, arrivals);
  for (const id of Object.keys(materials))
    problems.requireKnown(`${place}.materials.${id}`, id, 'a material', catalogue.materials);
  problems.requireUniqueIds(`${place}.route`, route, 'Give each visit to a machine its own step id.');
  route.forEach((step, s) => {
    const stepPlace = `${place}.route[${s}]`;
    if (step.wait === undefined) checkWork(problems, stepPlace, step, catalogue);
    else checkWait(problems, stepPlace, step);
  });
  if (route.some(({ rework, branches }) => rework ?? branches))
    checkTurns(problems, `${place}.route`, product);
}

function checkTurns(problems: Problems, place: string, product: ProductSpec): void {
  const flow = flowOf(product);
  const ids = product.route.map(({ id }) => id);
  product.route.forEach(({ rework, branches = [] }, s) => {
    const back = flow.turns[s][0]?.to;
    if (rework && (back < 0 || back > s))
      problems.unknown(
        `${place}[${s}].rework.to`,
        rework.to!,
        'this step or an earlier one',
        ids.slice(0, s + 1),
      );
    branches.forEach(({ to }, b) => {
      if (flow.turns[s][b + (rework ? 1 : 0)].to < 0)
        problems.unknown(`${place}[${s}].branches[${b}].to`, to!, 'a step of this route', ids);
    });
    if (flow.straight[s] < 0)
      problems.add(`${place}[${s}].branches`, 'the chances, with that of rework, add up to more than 1.');
  });
  const sound = flow.straight.every((chance) => chance >= 0) && flow.turns.flat().every(({ to }) => to >= 0);
  if (sound && flow.visits().circling > 1e-3)
    problems.add(
      place,
      'jobs can go round a loop for ever, or many thousands of times. Give it a likelier way out.',
    );
}

function checkWork(problems: Problems, place: string, step: StepSpec, { machines }: Catalogue): void {
  const { on, perPiece = {}, transport } = step;
  if (Object.keys(on).length === 0)
    problems.add(`${place}.on`, 'no machine does this step. Add one, as in { "M1": 1.5 }, or give a "wait".');
  for (const [id, duration] of Object.entries(on)) {
    problems.requireKnown(`${place}.on.${id}`, id, 'a machine', machines);
    checkBounds(problems, `${place}.on.${id}`, duration);
  }
  for (const [id, duration] of Object.entries(perPiece)) {
    const here = `${place}.perPiece.${id}`;
    checkBounds(problems, here, duration);
    if (!Object.hasOwn(on, id))
      problems.add(
        here,
        `${shown(id)} is not in "on". Add it there, with 0 if a lot takes no time of its own.`,
      );
    else if (machines.get(id)?.batch)
      problems.add(here, 'a batch takes the same time however full it is. Give that time in "on".');
  }
  checkBounds(problems, `${place}.transport`, transport);
}

function checkWait(problems: Problems, place: string, { on, perPiece, transport, wait }: StepSpec): void {
  checkBounds(problems, `${place}.wait`, wait);
  if (Object.keys(on).length > 0 || perPiece || transport !== undefined)
    problems.add(
      `${place}.wait`,
      'a wait takes no "on", "perPiece" or "transport". Make it a step of its own.',
    );
}

/** A job starts whenever one leaves the first step, so that step sets the gap, or one that holds it back. */
function checkPulled(problems: Problems, place: string, [step, ...later]: StepSpec[]): void {
  if (step.wait !== undefined || step.transport !== undefined || step.chance < 1) {
    const fault = 'starts on a machine, so its first step takes no "wait", "transport" or "chance".';
    return problems.add(place, `a saturated or ordered product ${fault}`);
  }
  const instantOn = (one: StepSpec): string[] =>
    Object.keys(one.on).filter((id) => stepTime(one, id, 1).mean === 0);
  if (later.some((one) => instantOn(one).length === 0)) return;
  for (const id of instantOn(step)) problems.add(`${place}.on.${id}`, ENDLESS);
}
