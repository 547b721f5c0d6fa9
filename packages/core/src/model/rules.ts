/** The names of dispatch rules, and the rules that a program adds. */
import { refuse } from './input-error.js';
import { shown } from './wording.js';

export const DISPATCH_RULES = ['fifo', 'spt', 'edd', 'mwkr', 'mor', 'critical-ratio'] as const;
export type DispatchRule = (typeof DISPATCH_RULES)[number];

/** What a rule sees of a waiting job. Times are in the model's unit, and durations are means. */
export interface WaitingJob {
  /** Undefined for a job that the simulation released. */
  id: string | undefined;
  product: string;
  step: string;
  machine: string;
  quantity: number;
  /** Time since it joined this queue, and since its release. */
  waited: number;
  age: number;
  /** Time until it is due: negative when it is late, and Infinity with no due date. */
  dueIn: number;
  /** This step on this machine, and the setup that it would need first. */
  duration: number;
  setup: number;
  /** Both count this step. */
  workLeft: number;
  stepsLeft: number;
}

/** The job with the lowest rank goes first. */
export type CustomRule = (job: WaitingJob) => number;

export const customRules = new Map<string, CustomRule>();

/** Lets a machine's `dispatch` name the rule, on this thread. */
export function registerRule(name: string, rank: CustomRule): void {
  if (typeof name !== 'string' || typeof rank !== 'function')
    refuse('rule', '', 'expected a name, and a function that ranks a job.');
  if (isBuiltIn(name)) refuse('rule', '', `${shown(name)} is built in. Choose another name.`);
  customRules.set(name, rank);
}

export function isBuiltIn(name: string): name is DispatchRule {
  return DISPATCH_RULES.some((rule) => rule === name);
}

export function ruleNames(): string[] {
  return [...DISPATCH_RULES, ...customRules.keys()];
}
