/** The checker: each error has its place and a mend, and no source makes it crash or hang. */
import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { checkVdevs, InputError, runVdevs, VDEVS_LIMITS } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { exampleOf } from '../vdevs.js';

const cell = exampleOf('cell');
const check = (source, options) => checkVdevs(source, { workers: 0, ...options });
const textAt = (source, { line, column, length }) => source.split('\n')[line - 1].substr(column - 1, length);

/** What to replace in the example, with what; the text that the error points at; and what it says. */
const SLIPS = [
  ['atomic Robot', 'atomc Robot', 'atomc', 'Did you mean "atomic"?'],
  ['coupled system', 'coupled sytem', 'sytem', 'Did you mean "system"?'],
  ['wi3: Part', 'wi3: Prat', 'Prat', 'Did you mean "Part"?'],
  ['on ei2 -> Pass', 'on ei2 -> Pas', 'Pas', 'Did you mean "Pass"?'],
  ['on ei3 ->', 'on wi3 ->', 'wi3', 'is not an event input of Robot. Did you mean "ei3"?'],
  ['emit eo2(wi2)', 'emit eo2', 'eo2', 'Write "emit eo2(Part)"'],
  ['emit eo3(wi3)', 'emit eo3({ nr: 1 })', '{', 'It needs the field "id: number"'],
  ['emit eo1(wi1)', 'emitt eo1(wi1)', 'emitt', 'Did you mean "emit"?'],
  ['wi.id > 0', 'wi.di > 0', 'di', 'is not a field of Part'],
  ['wi.id > 0', 'wi.id = 0', '=', 'To compare, write "=="'],
  ['wi.id > 0', 'wi.id', 'id', 'expected boolean, but this is number'],
  ['wi.id > 0', 'random() > 0', 'random', 'A guard is pure'],
  ['count = count + 1', 'count += 1', 'count', 'Write it out'],
  ['made = made + 1', 'made = made + 1 s', 'made', 'Give it a unit'],
  ['made = made + 1', 'gap = 1', 'gap', 'cannot be set'],
  ['initial state Make', 'state Make', 'Generator', 'has no initial state'],
  ['state Count', 'initial state Count', 'Count', 'Remove one "initial"'],
  ['Work shows busy', 'Work shows bussy', 'bussy', 'Did you mean "busy"?'],
  ['do gap;', 'do gap; do gap;', 'do', 'a state has one "do"'],
  ['then Make', 'then Make; then Make', 'then', 'can never fire'],
  ['exponential(120 s)', 'exponential(120)', '120', 'Give it a unit'],
  ['exponential(120 s)', 'exponential(2 minutes)', 'minutes', 'Use ms, s, min, h or d'],
  ['exponential(120 s)', 'exponental(120 s)', 'exponental', 'Did you mean "exponential"?'],
  ['normal(56 s, 5 s)', 'normal(56 s)', 'normal', 'argument 2 of normal(mean: time, sd: time) is missing'],
  ['normal(47 s, 4 s)', 'uniform(47 s, 4 s)', 'uniform', 'min (47) is above max (4)'],
  ['(wi1, "processor1")', '(wi1，"processor1")', '，', 'Write , in its place'],
  ['"outfeed")', '"outfeed)', '"outfeed', 'this text is not closed'],
  ['robot = Robot', 'robot = Robott', 'Robott', 'Did you mean "Robot"?'],
  ['sink = Sink', 'sink = Sink; robot = Robot', 'robot', 'declared twice'],
  ['sink = Sink', 'sink = Sink(3)', '3', 'one argument too many'],
  ['source.wo -> infeed.wi', 'source.wo -> infeed.ei', '->', 'Wire events to events, and data to data'],
  ['infeed.wo -> robot.wi1', 'robot.wo1 -> infeed.wo', 'wo', 'Turn the wire round'],
  ['robot.wo1 -> processor1.wi', 'robot.wo1 -> procesor1.wi', 'procesor1', 'Did you mean "processor1"?'],
  [
    'robot.wo2 -> processor2.wi',
    'robot.wo2 -> processor2.wi primed',
    'primed',
    'only an event input can be primed',
  ],
  ['outfeed.wo -> sink.wi', 'outfeed[1].wo -> sink.wi', 'outfeed', 'is not an array'],
];

test.each(SLIPS)(
  'the slip from %s to %s is one error, with its place and mend',
  async (from, to, at, mend) => {
    const source = cell.replace(from, to);
    const errors = await check(source);
    expect(errors.map((error) => [textAt(source, error), error.message])).toEqual([
      [at, expect.stringContaining(mend)],
    ]);
  },
);

test('errors of syntax, names and types all come at once, and a run is refused with them all', async () => {
  const slips = [2, 3, 5, 7, 9, 12, 14, 17, 20, 23, 30, 32].map((index) => SLIPS[index]);
  const source = slips.reduce((text, [from, to]) => text.replace(from, to), cell);
  const errors = await check(source, { name: 'cell.vdevs' });
  expect(errors.map((error) => textAt(source, error)).sort()).toEqual(slips.map(([, , at]) => at).sort());
  const refusal = await runVdevs(source, { name: 'cell.vdevs' }).catch((error) => error);
  expect(refusal).toBeInstanceOf(InputError);
  for (const { line, column } of errors) expect(refusal.message).toContain(`cell.vdevs:${line}:${column}: `);
});

const block = (body = '') => `atomic A { ${body}\n initial state S {} }`;

test.each([
  [
    `${block('out o: text')}\natomic B { in i: number; initial state S {} }\ncoupled system C { a = A; b = B; a.o -> b.i }`,
    '"o" carries text, but "i" carries number',
  ],
  ['coupled system S {}\ncoupled unit U { s = S }', 'a unit cannot hold the system "S"'],
  ['coupled system S { s = S }', 'past the limit of 500 layers'],
  ['type T = { next: T }', 'defined by way of itself'],
  ['function f(x: number) = f(x)', 'defined by way of itself'],
  [
    `${block('in i')}\ncoupled system C { for n in 1..2 { a[n] = A; a[n + 1].i primed } }`,
    'has no member "a[3]"',
  ],
  [`${block()}\ncoupled system C { a[0.5] = A }`, 'an index takes a whole number'],
  [`${block('var v = physics.speed')}\ncoupled system C { a = A }`, 'needs a unit'],
  [
    `${block('var v = physics.speed')}\ncoupled unit C { physics { sped = 1 }; a = A }`,
    'reads physics.speed',
  ],
  ['coupled unit U { geometry { parent = "u" } }\ncoupled system C { u = U }', 'would be fixed to itself'],
  ['coupled unit U { geometry { parent = "arm" } }\ncoupled system C { u = U }', '"arm" is not a unit'],
  [
    `${block('out o')}\ncoupled unit P { in i; out o; i -> o }\ncoupled system C { a = A; p = P; a.o -> p.i; p.o -> p.i }`,
    'with no block on the way',
  ],
  [
    cell.replace('Server(cncExecute)', 'Server(robotMove)'),
    'calls "robotMove" with (Part), but it takes (Part, text)',
  ],
  [cell.replace('then Make }\n}', 'then Make }\n'), 'is never closed'],
  ['import "/etc/hosts"', 'an import names a .vdevs file'],
  ['import "a.vdevs"', 'Give the "load" option'],
])('what is wrong with a whole model is found: %#', async (source, message) => {
  expect((await check(source)).map((error) => error.message)).toEqual([expect.stringContaining(message)]);
});

test('imports are read once each, from beside the file that names them, and their errors name them', async () => {
  const files = {
    'cells/cell.vdevs': `import "../types.vdevs"\n${cell.replace(/^type .*/m, '')}`,
    'types.vdevs': 'import "./cells/cell.vdevs"\ntype Part = { id: number }',
  };
  const read = [];
  const load = (path) => read.push(path) && files[path];
  const source = 'import "cells/cell.vdevs"\nimport "types.vdevs"\ncoupled complex Plant { cell = Cell }';
  expect((await runVdevs(source, { load, until: 3600 })).blocks['cell.sink'].variables.count).toBeGreaterThan(
    10,
  );
  expect(read).toEqual(Object.keys(files));
  files['types.vdevs'] += '\nconst X = y';
  expect(await check(source, { load })).toMatchObject([{ file: 'types.vdevs', line: 3, column: 11 }]);
  delete files['types.vdevs'];
  expect((await check(source, { load }))[0].message).toContain('no such file');
});

test('a source as editors save it runs as the clean one does', async () => {
  const options = { until: 3600, workers: 0 };
  const clean = await runVdevs(cell, options);
  for (const source of [
    `\uFEFF${cell}`,
    cell.replaceAll('\n', '\r\n'),
    cell.replaceAll('\n', '\r'),
    cell.replaceAll('  ', '\t\u00a0'),
    cell.trimEnd(),
  ])
    expect(await runVdevs(source, options)).toEqual(clean);
});

test("no word is reserved, and JavaScript's names are nothing special", async () => {
  const source = `atomic constructor { in in; out out with type: number; var 数量 = 0, state = { toString: 1 }
    initial state on { do 1 s; 数量 = state.toString; emit out(1); on in -> on } }
    coupled system for { for = constructor; prototype = constructor; for.out -> prototype.in }`;
  expect((await runVdevs(source, { until: 5, workers: 0 })).blocks.prototype.variables.数量).toBe(1);
  expect(
    await check('const x = constructor\nconst y = { a: 1 }.valueOf\nconst z = { __proto__: 1 }'),
  ).toHaveLength(3);
});

test('every example, and every model in the docs, is sound', async () => {
  const pages = readdirSync('docs', { recursive: true }).filter((name) => name.endsWith('.md'));
  const quoted = pages.flatMap((name) =>
    [...readFileSync(`docs/${name}`, 'utf8').matchAll(/```vdevs\n(.*?)```/gs)].map(([, text]) => text),
  );
  const examples = readdirSync('examples').flatMap((name) =>
    name.endsWith('.vdevs') ? exampleOf(name.slice(0, -6)) : [],
  );
  expect(quoted.length).toBeGreaterThan(1);
  const load = (path) => readFileSync(`examples/${path}`, 'utf8');
  for (const source of [...quoted, ...examples]) expect(await check(source, { load })).toEqual([]);
});

describe('past a limit, a source is refused', () => {
  const chain = (count, link) => Array.from({ length: count }, (_, i) => link(i)).join('\n');
  test.each([
    ['brackets', `const x = ${'('.repeat(100_000)}1`, 'nested past the limit'],
    ['operators', `const x = 1${' + 1'.repeat(100_000)}`, 'nested past the limit'],
    ['signs', `const x = ${'- '.repeat(100_000)}1`, 'nested past the limit'],
    ['fields', `const x = y${'.a'.repeat(100_000)}`, 'nested past the limit'],
    ['types', `type T = ${'['.repeat(100_000)}`, 'nested past the limit'],
    ['loops', `coupled system C { ${'for i in 1..2 { '.repeat(50_000)}`, 'nested past the limit'],
    ['else', `coupled system C { if true {} ${'else if true {} '.repeat(50_000)} }`, 'nested past the limit'],
    [
      'constants that use the next',
      chain(5000, (i) => `const c${i} = c${i + 1}`),
      'use each other past the limit',
    ],
    [
      'constants that use the last',
      `const c0 = [0]\n${chain(5000, (i) => `const c${i + 1} = [c${i}, c${i}]`)}`,
      'operations',
    ],
    [
      'functions that use the last',
      `function f0(x: number) = x\n${chain(5000, (i) => `function f${i + 1}(x: number) = f${i}(x)`)}`,
      'use each other past the limit',
    ],
    [
      'functions that double',
      `function f0(x: number) = x\n${chain(19, (i) => `function f${i + 1}(x: number) = f${i}(x) + f${i}(x)`)}`,
      'operations',
    ],
    [
      'types that multiply',
      `type T0 = number\n${chain(9, (i) => `type T${i + 1} = { ${[...'abcdefgh'].map((name) => `${name}: T${i}`)} }`)}`,
      'fields',
    ],
    ['passes', 'coupled system C { for i in 1..1e15 {} }', 'passes of "for"'],
    ['members', `${block()}\ncoupled system C { for i in 1..300000 { a[i] = A } }`, '200,000 members'],
    [
      'members that double',
      `coupled system C(n: number = 60) { if n > 0 { a = C(n - 1); b = C(n - 1) } }`,
      'past the limit',
    ],
    [
      'wires that double',
      `${block('out o')}\ncoupled unit P { in i; out o; i -> o; i -> o }\ncoupled system C { a = A; a.o -> p[0].i\nfor n in 0..60 { p[n] = P; if n > 0 { p[n - 1].o -> p[n].i } } }`,
      'fan out past the limit',
    ],
    ['characters', ' '.repeat(VDEVS_LIMITS.characters + 1), 'characters'],
  ])('%s', async (_, source, message) => {
    expect((await check(source)).map((error) => error.message)).toContainEqual(
      expect.stringContaining(message),
    );
  });

  test('errors', async () => {
    expect(await check('$ $\n'.repeat(100_000))).toHaveLength(VDEVS_LIMITS.errors);
  });
});

test('a mangled example gives errors or runs, and never crashes or hangs', async () => {
  const sources = [cell, exampleOf('devstone').replaceAll('= 100', '= 4')].map((text) =>
    text.match(/\s+|"[^"]*"|[\w.]+|->|./g),
  );
  const words = [
    ...new Set(sources.flat()),
    '"""',
    '[',
    ']',
    '?',
    '..',
    '=>',
    'rule',
    'geometry',
    'physics',
    'now',
    'any',
    '0',
    '1e308',
    '\0',
    '\ud800',
    'failed',
    'result',
  ];
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.option(fc.constantFrom(...words), { nil: '' })), {
    minLength: 1,
    maxLength: 4,
  });
  let ran = 0;
  const property = fc.asyncProperty(fc.constantFrom(...sources), edits, async (tokens, changes) => {
    const mangled = [...tokens];
    for (const [place, removed, word] of changes) mangled.splice(place % mangled.length, removed, word);
    const outcome = await runVdevs(mangled.join(''), { until: 300, workers: 0 }).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
    else ran++;
  });
  await fc.assert(property, { seed: 1, numRuns: 4000 });
  expect(ran).toBeGreaterThan(100);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(fc.constantFrom(...words), fc.string({ unit: 'binary' }))),
      async (parts) => {
        expect(await check(parts.join(' '))).toBeInstanceOf(Array);
      },
    ),
    { seed: 1, numRuns: 2000 },
  );
});
