/** Constants, functions and devices. */
import { shown } from '../../model/wording.js';
import { registeredFunctions } from '../registry.js';
import { Flaw, type Spot } from './diagnostics.js';
import { BROKEN, compile } from './expressions.js';
import type { Module } from './module.js';
import type { Code, Device, Parameter, Routine } from './program.js';
import { Scope, type Term } from './scope.js';
import type { DeviceSyntax, FunctionSyntax, ParameterSyntax, Setting } from './syntax.js';
import { ACTIVITY, ANY, blankOf, conforms, nameOf, TIME, type Type, type Value } from './types.js';

/** They take the first slots of the scope. */
export function declareParameters(
  syntax: readonly ParameterSyntax[],
  scope: Scope,
  mayBeActivities = true,
): Parameter[] {
  return syntax.map(({ name, type: written, value }) => {
    const type = scope.module.type(written, mayBeActivities);
    const fallback = value && compile(value, scope, type).code;
    scope.declare(name, type);
    return { name: name?.text, type, value: fallback };
  });
}

export function compileConstant({ type, value }: Setting, module: Module): Term {
  const scope = new Scope(module, 'declaration');
  const wanted = type && module.type(type, true);
  const term = compile(value, scope, wanted);
  if (term === BROKEN) return term;
  const { operations } = scope;
  const typed = { ...term, type: wanted ?? term.type };
  if (term.isConstant)
    return typed.type.kind === 'list' || typed.type.kind === 'record' || typed.type === ANY
      ? { ...typed, operations }
      : typed;
  // One that calls a function is worked out when it is first used.
  let known: Value | undefined;
  return { ...typed, operations, code: (frame) => (known ??= term.code(frame)) };
}

export function compileFunction(
  { name, parameters: written, result, body }: FunctionSyntax,
  module: Module,
): Routine {
  const scope = new Scope(module, 'declaration');
  const parameters = declareParameters(written, scope, body !== undefined);
  const wanted = result && module.type(result, body !== undefined);
  if (!body) {
    module.check.registered.push(name);
    return {
      at: name,
      parameters,
      result: wanted ?? ANY,
      code: registered(name, wanted ?? ANY),
      operations: 1,
    };
  }
  const { type, code } = compile(body, scope, wanted);
  return { at: name, parameters, result: wanted ?? type, code, operations: scope.operations };
}

/** Values are copied both ways, so that a program's function cannot change what blocks share. */
function registered(at: Spot, type: Type): Code {
  return ({ slots }) => {
    const call = registeredFunctions.get(at.text);
    if (!call) throw unregistered(at);
    let result: unknown;
    try {
      result = structuredClone(call(...(structuredClone(slots) as never[])));
    } catch (error) {
      throw new Flaw(
        at,
        `the function ${shown(at.text)} failed: ${(error as Error)?.message ?? String(error)}`,
      );
    }
    if (conforms(result, type)) return result as Value;
    throw new Flaw(
      at,
      `the function ${shown(at.text)} must give ${nameOf(type)}, but gave ${shown(result)}.`,
    );
  };
}

export function unregistered(at: Spot): Flaw {
  return new Flaw(
    at,
    `the function ${shown(at.text)} has no body. Give it one after "=", or call registerFunction() first.`,
  );
}

export function compileDevice(syntax: DeviceSyntax, module: Module): Device {
  const { name, standIn, giving } = syntax;
  const outer = new Scope(module, 'declaration');
  const limit = syntax.timeout && compile(syntax.timeout, outer, TIME);
  const timeout = limit?.isConstant
    ? (limit.code({ slots: [], body: undefined }) as number)
    : limit
      ? NaN
      : Infinity;
  if (!(timeout > 0) && limit !== BROKEN)
    module.report(new Flaw(syntax.timeout!.at, 'expected a plain time above 0, such as "2 min".'));
  const parameters = declareParameters(syntax.parameters, outer, false);
  const scope = outer.inner('start');
  const result = syntax.result ? module.type(syntax.result) : ANY;
  const device: Device = {
    ...{ at: name, parameters, result, timeout, operations: 1 },
    code: compile(standIn, scope, ACTIVITY).code,
    giving: giving ? compile(giving, scope, result).code : () => blankOf(result),
  };
  module.check.devices.set(name.text, device);
  return device;
}
