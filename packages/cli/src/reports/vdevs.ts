import type { Diagnostic, Estimate, Value, VdevsForecast, VdevsResult } from '@shoptwin/core';
import { count, decimal, percent, whole } from './formats.js';
import { limited } from './table.js';

/** Characters of a source line, and of a variable's value. */
const [LONGEST_LINE, LONGEST_VALUE] = [160, 40];

/** Each error, with its line and a mark under it. */
export async function checkSections(
  path: string,
  errors: readonly Diagnostic[],
  textOf: (file: string) => Promise<string>,
): Promise<string[][]> {
  if (errors.length === 0) return [[`${path} has no errors.`]];
  const lines = new Map<string, string[]>();
  for (const { file } of errors)
    if (!lines.has(file)) lines.set(file, (await textOf(file)).split(/\r\n?|\n/));
  const sections = errors.map(({ file, place, line, column, length, message }) => {
    const text = (lines.get(file)![line - 1] ?? '').replaceAll('\t', ' ');
    const mark = ' '.repeat(column - 1) + '^'.repeat(Math.max(1, Math.min(length, text.length - column + 1)));
    return [
      `${place}: ${message}`,
      ...(text && text.length <= LONGEST_LINE ? [`  ${text}`, `  ${mark}`] : []),
    ];
  });
  return [...sections, [`${whole(errors.length)} ${errors.length === 1 ? 'error' : 'errors'}.`]];
}

export function runSections({ time, transitions, blocks, log }: VdevsResult): string[][] {
  const rows = Object.entries(blocks).map(([path, { utilization, completed, state, variables }]) => [
    path,
    ...(utilization > 0 || completed > 0 ? [percent(utilization), whole(completed)] : ['', '']),
    state,
    listOf(variables, valueOf),
  ]);
  const failures = log.filter(({ reply }) => reply?.failure !== undefined).length;
  const calls =
    log.length > 0 ? ` ${whole(log.length)} calls to devices, of which ${whole(failures)} failed.` : '';
  return [
    [`Ran to ${decimal(time)} s, in ${whole(transitions)} transitions.${calls}`],
    limited('lrrll', ['Block', 'Busy', 'Done', 'State', 'Variables'], rows),
  ];
}

export function forecastSections({ time, horizon, replications, blocks }: VdevsForecast): string[][] {
  const range = ({ mean, p10, p90 }: Estimate, format = count): string =>
    format(p10) === format(p90) ? format(mean) : `${format(mean)} (${format(p10)} to ${format(p90)})`;
  const rows = Object.entries(blocks).map(([path, { utilization, completed, variables }]) => [
    path,
    ...(utilization.mean > 0 || completed.mean > 0
      ? [range(utilization, percent), range(completed)]
      : ['', '']),
    listOf(variables, (estimate) => range(estimate)),
  ]);
  return [
    [
      `${decimal(horizon)} s on from ${decimal(time)} s, over ${whole(replications)} runs. Eight in ten fall within the brackets.`,
    ],
    limited('lrrl', ['Block', 'Busy', 'Done', 'Variables at the end'], rows),
  ];
}

function listOf<Item>(variables: Record<string, Item>, format: (item: Item) => string): string {
  return Object.entries(variables)
    .map(([name, value]) => `${name} = ${format(value)}`)
    .join(', ');
}

function valueOf(value: Value): string {
  const text = typeof value === 'number' ? decimal(value) : JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}
