import type { Problem } from '@shoptwin/core';
import { count, shown, suggestion } from '@shoptwin/core/model/wording.js';
import type { Point } from '../draw/spot.js';
import type { Contents } from '../gltf/contents.js';
import { LONGEST_SIDE, type Look } from './schema.js';

/** CAD programs export in millimetres. `size` is as the look has it. */
export function wrongUnits(look: Look, { x, y, z }: Point): Problem[] {
  const longest = Math.round(Math.max(x, y, z));
  if (longest <= LONGEST_SIDE || look.scale !== undefined) return [];
  return [
    {
      place: 'scale',
      message: `the model is ${count(longest)} m long. If it is in millimetres, give 0.001.`,
    },
  ];
}

/** The names in a look that its file does not have. */
export function missingNames(
  { anchors = {}, status = {}, joints = [] }: Look,
  contents: Contents,
): Problem[] {
  const problems: Problem[] = [];
  const check = (kind: keyof Contents['names'], place: string, names: readonly unknown[]): void => {
    const known = contents.names[kind];
    for (const name of names) {
      if (typeof name !== 'string' || known.includes(name)) continue;
      const mend = known.length > 0 ? suggestion(name, known) : 'The file has none.';
      problems.push({ place, message: `there is no ${kind} ${shown(name)}. ${mend}` });
    }
  };
  for (const [key, value] of Object.entries(anchors)) check('node', `anchors.${key}`, [value].flat());
  for (const [key, rule] of Object.entries(status)) {
    const { clip, variant, materials = {}, colors = {}, show = [], hide = [] } = rule ?? {};
    const place = `status.${key}`;
    check('clip', place, [clip]);
    check('variant', place, [variant]);
    check('material', place, Object.values(materials));
    check('node', place, [...Object.keys({ ...materials, ...colors }), ...show, ...hide]);
  }
  joints.forEach(({ node }, j) => check('node', `joints[${j}]`, [node]));
  return problems;
}
