import { expect, test } from 'vitest';
import { parseModel } from '../../model/parse-model.js';
import { parseState } from '../../twin/parse-state.js';
import { applyChanges } from './apply.js';

test('an added machine is of the same kind, but does not stand in the same place', () => {
  const model = parseModel({
    timeUnit: 'h',
    machines: [{ id: 'L', kind: 'lathe', position: { x: 1, y: 2 } }],
    products: [{ id: 'A', route: [{ id: 'turn', on: { L: 1 } }] }],
  });
  const state = parseState({ at: '2027-03-03T10:00:00Z' }, model);
  const { machines } = applyChanges({ model, state }, [{ type: 'add-machine', like: 'L' }], '').model;
  expect(machines.map(({ kind, position }) => [kind, position])).toEqual([
    ['lathe', { x: 1, y: 2, angle: 0 }],
    ['lathe', undefined],
  ]);
});
