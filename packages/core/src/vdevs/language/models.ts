/** What is known of a model from outside: its parameters and ports. Its body is checked later, so it may hold itself. */
import { compileAtomic } from './atomic.js';
import { compileCoupled } from './coupled.js';
import { Flaw } from './diagnostics.js';
import { compile, compileAs } from './expressions.js';
import type { Module } from './module.js';
import type { Atomic, Coupled, Model, Port } from './program.js';
import { declareParameters } from './routines.js';
import { duplicate, Scope } from './scope.js';
import type { AtomicSyntax, CoupledSyntax, PortSyntax } from './syntax.js';
import { NUMBER } from './types.js';

export function declareModel(syntax: AtomicSyntax | CoupledSyntax, module: Module): Model {
  const scope = new Scope(module, 'declaration');
  const parameters = declareParameters(syntax.parameters, scope);
  const common = {
    at: syntax.name,
    parameters,
    ports: new Map<string, Port>(),
    rules: [],
    needs: scope.needs,
  };
  for (const port of syntax.ports) declarePort(port, false, syntax.kind === 'atomic', common.ports, scope);
  if (syntax.kind === 'atomic') {
    const model: Atomic = { ...common, kind: 'atomic', variables: new Map(), states: [] };
    module.check.bodies.push(() => compileAtomic(syntax, model, scope));
    return model;
  }
  const model: Coupled = { ...common, kind: 'coupled', layer: syntax.layer, members: new Map(), parts: [] };
  module.check.bodies.push(() => compileCoupled(syntax, model, scope));
  return model;
}

function declarePort(
  syntax: PortSyntax,
  isPaired: boolean,
  isOfBlock: boolean,
  ports: Map<string, Port>,
  scope: Scope,
): Port {
  const { name, direction, value, limit, primed } = syntax;
  const { module } = scope;
  const type = syntax.type && module.type(syntax.type);
  const refuse = (message: string): void => module.report(new Flaw(name, message));
  const isHeld = direction === 'in' && isOfBlock;
  if (primed && direction === 'out') refuse('only an input can be primed.');
  if (limit && !(isHeld && isPaired)) refuse("only a block's paired input is a queue, and can have a limit.");
  if (value && !(isHeld && !isPaired)) refuse("only a block's unpaired input can have a first value.");
  const port: Port = {
    ...{ at: name, direction, index: ports.size, type, paired: [], isPaired, slot: -1 },
    value: value && compile(value, scope, type).code,
    limit: limit && compileAs(limit, scope, NUMBER),
    primed: primed && compileAs(primed, scope, NUMBER),
  };
  if (ports.has(name.text)) module.report(duplicate(name));
  else ports.set(name.text, port);
  for (const data of syntax.paired) port.paired.push(declarePort(data, true, isOfBlock, ports, scope));
  return port;
}

export function portsWhere({ ports }: Model, is: (port: Port) => boolean): Map<string, Port> {
  return new Map([...ports].filter(([, port]) => is(port)));
}
