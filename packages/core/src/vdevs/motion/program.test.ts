import { expect, test } from 'vitest';
import { InputError } from '../../model/input-error.js';
import { Stream } from '../../random/stream.js';
import { MOST_ROBOT_LINES, robotProgram } from './arm/robot-program.js';
import { gcode, MOST_GCODE_LINES } from './gcode/gcode.js';
import { ORIGIN } from './pose.js';
import { MOST_CHARACTERS } from './program.js';

const unit = { model: '', pose: ORIGIN, joints: [], parent: '' };
const physics = { speed: 0.5, acceleration: 2, turnSpeed: 90, turnAcceleration: 300 };
const PIECES = [
  ...'0123456789.-+ \n\r()%/;#,eGXYZIJKRPFMU\0é',
  '',
  '1e308',
  '9'.repeat(400),
  'G18',
  'G91',
  'G20',
];

const READERS = [
  {
    read: gcode,
    mostLines: MOST_GCODE_LINES,
    sample: '%\nG21 G0 X1 Y2\nG1 Z-1 F300 (cut)\nG2 X21 I10\nG3 X1 R12 Z0\nG2 J5 P2\nG4 P0.5\nG28\nM30',
  },
  {
    read: robotProgram,
    mostLines: MOST_ROBOT_LINES,
    sample:
      'MOVEJ 0 20 10 0 60 0\nSPEED 50\nMOVEP 0.1 -1.2 0.9 90 0 0\nMOVEL 0.2 -1.2 0.8 90 0 10 # in\nWAIT 1',
  },
];

test.each(READERS)(
  '$read.name gives a finite motion or an InputError, whatever the text',
  ({ read, sample }) => {
    const stream = new Stream().open(1, 0, 0);
    const below = (count: number): number => Math.floor(count * stream.uniform());
    let accepted = 0;
    for (let i = 0; i < 2000; i++) {
      const characters = [...sample];
      for (let edits = below(4); edits >= 0; edits--)
        characters.splice(below(characters.length), below(2), PIECES[below(PIECES.length)]);
      try {
        const { duration, at } = read(unit, physics, characters.join(''));
        const numbers = [0, stream.uniform(), 1].flatMap((share) => at(share * duration).joints);
        expect([duration, ...numbers].every(Number.isFinite)).toBe(true);
        accepted++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    expect(accepted).toBeGreaterThan(100);
  },
);

test.each(READERS)('$read.name refuses what is too long, and survives long lines', ({ read, mostLines }) => {
  expect(() => read(unit, physics, ' '.repeat(MOST_CHARACTERS + 1))).toThrow('characters');
  expect(read(unit, physics, ';\n'.repeat(mostLines)).duration).toBe(0);
  expect(() => read(unit, physics, ';\n'.repeat(mostLines + 1))).toThrow('lines');
  for (const piece of ['(', '1', ' 1', 'X'])
    expect(() => read(unit, physics, `WAIT ${piece.repeat(1_000_000)}?`)).toThrow(InputError);
});
