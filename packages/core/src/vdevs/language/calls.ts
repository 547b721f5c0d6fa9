/** Calls: of an activity that was passed in, a function, a device, a distribution, or something built in. */
import { shown } from '../../model/wording.js';
import { VDEVS_LIMITS } from '../limits.js';
import type { Block } from '../runtime/block.js';
import { BUILT_INS, type BuiltIn } from './built-ins.js';
import { Flaw, unknown, type Spot } from './diagnostics.js';
import { BROKEN, convert, derived, part, tooLarge } from './expressions.js';
import { atSpot, lawOf, LAWS, typeOfLawParameter } from './laws.js';
import type { Activity, Code, Device, Frame, Parameter, Port, Routine } from './program.js';
import { constant, type Scope, type Term } from './scope.js';
import type { Argument, ExpressionOf } from './syntax.js';
import { ACTIVITY, ANY, BOOLEAN, fit, nameOf, NUMBER, type Value } from './types.js';
import { requireUnit, requireWork } from './unit-terms.js';

/** Activities travel in slots as values do, but never into a variable or along a wire. */
const asValue = (activity: Activity): Value => activity as unknown as Value;
const valuesOf = (terms: readonly Term[], frame: Frame): Value[] => terms.map(({ code }) => code(frame));

export function callOf({ at, args }: ExpressionOf<'call'>, scope: Scope): Term {
  const { module } = scope;
  const named = scope.find(at.text) ?? module.constant(at);
  if (named) return activityCall(at, named, args, scope);
  const routine = module.routine(at);
  if (routine) return routineCall(at, routine, args, scope);
  if (at.text === 'waiting') return waiting(at, args, scope);
  if (at.text === 'wired') return wired(at, args, scope);
  if (LAWS.has(at.text)) return lawCall(at, args, scope);
  if (BUILT_INS.has(at.text)) return builtInCall(at, BUILT_INS.get(at.text)!, args, scope);
  throw unknown(at, 'a function', [
    ...scope.names,
    ...module.namesOf('function', 'device'),
    ...LAWS.keys(),
    ...BUILT_INS.keys(),
  ]);
}

/** A device or a function that is named and not called, so that a block can call it. */
export function namedActivity(at: Spot, scope: Scope): Term {
  const routine = scope.module.routine(at);
  if (!routine)
    throw unknown(at, 'a name that is known here', [
      ...scope.names,
      ...scope.module.namesOf('const', 'function', 'device'),
    ]);
  if ('timeout' in routine)
    return constant(
      ACTIVITY,
      asValue({ kind: 'device', routine: routine as Device, args: [], isChecked: false }),
    );
  if (fit(routine.result, ACTIVITY) !== 'yes')
    throw new Flaw(at, `${shown(at.text)} is a function. Call it, with brackets.`);
  return constant(ACTIVITY, asValue({ kind: 'function', routine, args: [], isChecked: false }));
}

/** A term for each parameter; undefined where its default holds. */
export function matchArguments(
  at: Spot,
  parameters: readonly Parameter[],
  args: readonly Argument[],
  scope: Scope,
): (Term | undefined)[] {
  const form = (): string =>
    `${at.text}(${parameters.map(({ name, type }) => (name ? `${name}: ` : '') + nameOf(type)).join(', ')})`;
  const terms: (Term | undefined)[] = parameters.map(() => undefined);
  args.forEach(({ name, value }, a) => {
    const p = name ? parameters.findIndex((parameter) => parameter.name === name.text) : a;
    if (p < 0)
      throw unknown(
        name!,
        `a parameter of ${at.text}`,
        parameters.flatMap(({ name }) => name ?? []),
      );
    if (p >= terms.length || terms[p])
      throw new Flaw(name ?? value.at, `this is one argument too many for ${form()}.`);
    terms[p] = part(value, scope, parameters[p].type);
  });
  const missing = parameters.findIndex(({ value }, p) => !terms[p] && !value);
  if (missing >= 0) throw new Flaw(at, `argument ${missing + 1} of ${form()} is missing. Add it.`);
  return terms;
}

/** The slots of a callee: each argument as its caller works it out, or else its default. */
export function bindArguments(
  parameters: readonly Parameter[],
  args: readonly (Code | undefined)[],
  caller: Frame,
): Value[] {
  const callee: Frame = { slots: [], body: undefined };
  for (let p = 0; p < parameters.length; p++)
    callee.slots.push(args[p] ? args[p]!(caller) : parameters[p].value!(callee));
  return callee.slots;
}

function routineCall(at: Spot, routine: Routine, args: readonly Argument[], scope: Scope): Term {
  const terms = matchArguments(at, routine.parameters, args, scope);
  const codes = terms.map((term) => term?.code);
  const bind = (frame: Frame): Value[] => bindArguments(routine.parameters, codes, frame);
  if ((scope.operations += routine.operations) > VDEVS_LIMITS.operations) throw tooLarge(at);
  if ('timeout' in routine)
    return {
      type: ACTIVITY,
      code: (frame) =>
        asValue({ kind: 'device', routine: routine as Device, args: bind(frame), isChecked: true }),
    };
  // It is never worked out ahead, as the check must not run a program's functions.
  return { type: routine.result, code: (frame) => routine.code({ slots: bind(frame), body: undefined }) };
}

/** A time or a distribution ignores the arguments. */
function activityCall(at: Spot, named: Term, args: readonly Argument[], scope: Scope): Term {
  if (named === BROKEN) return named;
  const { code } = convert(named, ACTIVITY, at);
  const terms = args.map(({ value }) => part(value, scope, ANY));
  if (named.slot !== undefined)
    scope.needs.calls.push({ slot: named.slot, types: terms.map(({ type }) => type) });
  const applied: Code = (frame) => {
    const activity = code(frame) as unknown as Activity;
    if (
      typeof activity === 'number' ||
      activity.kind === 'law' ||
      activity.kind === 'motion' ||
      activity.isChecked
    )
      return asValue(activity);
    return asValue({
      kind: activity.kind,
      routine: activity.routine,
      args: valuesOf(terms, frame),
      isChecked: false,
    } as Activity);
  };
  return { type: ACTIVITY, code: applied };
}

function lawCall(at: Spot, args: readonly Argument[], scope: Scope): Term {
  const names = at.text === 'empirical' && args.length > 0 ? args.map(() => 'value') : LAWS.get(at.text)!;
  const parameters = names.map((name) => ({ name, type: typeOfLawParameter(name), value: undefined }));
  const terms = matchArguments(at, parameters, args, scope) as Term[];
  return derived(ACTIVITY, (frame) => asValue(lawOf(at, valuesOf(terms, frame) as number[])), terms);
}

function builtInCall(at: Spot, builtIn: BuiltIn, args: readonly Argument[], scope: Scope): Term {
  const { needs, run } = builtIn;
  if (needs === 'work') requireWork(at, scope);
  if (needs === 'unit') requireUnit(at, scope);
  const parameters = Object.entries(builtIn.parameters).map(([name, type]) => ({
    name,
    type,
    value: undefined,
  }));
  const terms = matchArguments(at, parameters, args, scope) as Term[];
  if (terms.includes(BROKEN)) return BROKEN;
  const type = typeof builtIn.result === 'function' ? builtIn.result(terms, at) : builtIn.result;
  const code: Code = (frame) => atSpot(at, () => run(valuesOf(terms, frame) as never[], at, frame)) as Value;
  return needs ? { type, code } : derived(type, code, terms);
}

/** The tokens of an event input, or the items in a queue. */
function waiting(at: Spot, args: readonly Argument[], scope: Scope): Term {
  const { index } = inputIn(at, args, scope);
  return {
    type: NUMBER,
    code: (frame) => (frame as Block).post.counts[(frame as Block).firstPort + index],
  };
}

/** Whether any block's output leads to an input. */
function wired(at: Spot, args: readonly Argument[], scope: Scope): Term {
  const { index } = inputIn(at, args, scope);
  return {
    type: BOOLEAN,
    code: (frame) => (frame as Block).post.isWired((frame as Block).firstPort + index),
  };
}

function inputIn(at: Spot, args: readonly Argument[], { inputs }: Scope): Port {
  if (!inputs) throw new Flaw(at, `${at.text}() can stand only in a guard.`);
  const [{ value } = { value: undefined }, more] = args;
  if (value?.kind !== 'name' || more) throw new Flaw(at, `${at.text}() takes the name of one input.`);
  const port = inputs.get(value.at.text);
  if (!port) throw unknown(value.at, 'an event input or a queue', inputs.keys());
  return port;
}
