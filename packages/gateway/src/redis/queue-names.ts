/** A queue is named after all the code that its results depend on, so a worker with other code never sees its jobs. */
import { customRules } from '@shoptwin/core';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { serialize } from 'node:v8';
import { version } from '../../../../package.json';

/** The engine, and this module's own bundle. Two builds from git may share a version number. */
const BUILT_FILES = ['worker.js', 'redis.js'];

let build: string | undefined;

function digest(parts: unknown): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 12);
}

/** For studies with built-in rules only. */
export function plainQueue(): string {
  const textOf = (file: string): string => readFileSync(new URL(file, import.meta.url), 'utf8');
  // An empty value is little but the version of V8's format.
  return (build ??= `${version}-${digest([...BUILT_FILES.map(textOf), serialize(null)])}`);
}

/** For studies with a custom rule. It stands for the names and the text of all that are registered. */
export function customQueue(): string {
  const rules = [...customRules].map(([name, rank]) => `${name} ${String(rank).replaceAll('\r\n', '\n')}`);
  return `${plainQueue()}-${digest(rules.sort())}`;
}
