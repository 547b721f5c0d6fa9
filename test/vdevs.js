/** Small VDEVS blocks that tests wire together. */
import { readFileSync } from 'node:fs';
import { runVdevs } from 'shoptwin';

export const exampleOf = (name) => readFileSync(`examples/${name}.vdevs`, 'utf8');

const KIT = `
# Sends one number at a time of its own.
atomic Shot(at: time, value: number = 0) {
  out go with n: number
  initial state Wait { do at; emit go(value); then Done }
  state Done {}
}
# Notes each number that it takes, and when.
atomic Log {
  in go with n: number
  var seen: [[number]] = []
  initial state Idle { on go -> Note }
  state Note { seen = append(seen, [now / 1 s, n]); then Idle }
}
`;

/** `members` is the body of the root, which has a `log` too. */
export const system = (members, declarations = '') =>
  `${declarations}\n${KIT}\ncoupled system Test {\n log = Log\n${members}\n}`;

export const run = (source, options) => runVdevs(source, { until: 100, workers: 0, ...options });

/** The times and numbers that the log has seen. */
export const seen = async (members, declarations, options) =>
  (await run(system(members, declarations), options)).blocks.log.variables.seen;
