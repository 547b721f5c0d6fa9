import { shown } from '../../model/wording.js';
import type { Block } from '../runtime/block.js';
import { compileActions } from './actions.js';
import { Flaw, unknown } from './diagnostics.js';
import { compile, compileAs } from './expressions.js';
import { portsWhere } from './models.js';
import type { Atomic, Port, State, Transition } from './program.js';
import { duplicate, type Scope } from './scope.js';
import type { AtomicSyntax, StateSyntax, TransitionSyntax } from './syntax.js';
import { ACTIVITY, ANY, BOOLEAN } from './types.js';

const SHOWS = ['busy', 'down'] as const;

export function compileAtomic(syntax: AtomicSyntax, model: Atomic, outer: Scope): void {
  const { module } = outer;
  const scope = outer.inner('start');
  for (const port of model.ports.values())
    if (port.direction === 'in' && port.type) port.slot = scope.declare(port.at, port.type);
  for (const { name, type: written, value } of syntax.variables) {
    const wanted = written && module.type(written);
    const term = compile(value, scope, wanted ?? ANY);
    const type = wanted ?? term.type;
    model.variables.set(name.text, { type, value: term.code, slot: scope.declare(name, type) });
  }
  for (const { name, value } of syntax.rules)
    model.rules.push({ at: name, holds: compileAs(value, scope.inner('rule'), BOOLEAN), reads: [] });

  const states = declareStates(syntax, scope);
  model.states.push(...states.values());
  const inputs = portsWhere(
    model,
    ({ direction, type, isPaired }) => direction === 'in' && (!type || isPaired),
  );
  for (const written of syntax.states) compileState(written, { model, states, inputs, scope });
}

/** By name, the initial one first. */
function declareStates({ name, states: written }: AtomicSyntax, { module }: Scope): Map<string, State> {
  const [initial, second] = written.filter((state) => state.initial);
  if (!initial && !module.isDoubtful('initial'))
    module.report(new Flaw(name, `${shown(name.text)} has no initial state. Put "initial" before one.`));
  if (second)
    module.report(
      new Flaw(
        second.name,
        `the initial state is ${shown(initial.name.text)} already. Remove one "initial".`,
      ),
    );
  const states = new Map<string, State>();
  for (const { name, shows: word } of new Set([initial ?? [], written].flat())) {
    const shows = SHOWS.find((status) => status === word?.text);
    if (word && !shows) module.report(unknown(word, 'something that a state can show', SHOWS));
    if (states.has(name.text)) module.report(duplicate(name));
    states.set(name.text, {
      at: name,
      shows,
      activity: undefined,
      act: undefined,
      transitions: [],
      failed: undefined,
    });
  }
  return states;
}

interface Context {
  model: Atomic;
  states: ReadonlyMap<string, State>;
  /** Event inputs and queues. */
  inputs: ReadonlyMap<string, Port>;
  scope: Scope;
}

function compileState({ name, activity, actions, transitions }: StateSyntax, context: Context): void {
  const { model, states, scope } = context;
  const { module } = scope;
  const state = states.get(name.text)!;
  state.activity = activity && compileAs(activity, scope.inner('work'), ACTIVITY);
  const acting = scope.inner('work');
  if (activity && !scope.find('result'))
    acting.bind('result', { type: ANY, code: (frame) => (frame as Block).work.result });
  state.act = compileActions(actions, model, acting);

  let isSettled = false;
  for (const written of transitions) {
    const { at, events, guard } = written;
    const target = states.get(written.target.text);
    if (!target) module.report(unknown(written.target, `a state of ${model.at.text}`, states.keys()));
    if (events[0]?.text === 'failed' && model.ports.get('failed')?.direction !== 'in') {
      if (events[1] || guard || state.failed)
        module.report(new Flaw(at, 'a state has one "on failed", with no guard or other event.'));
      if (!activity) module.report(new Flaw(at, 'this state has no "do" that could fail.'));
      state.failed = target;
      continue;
    }
    if (isSettled)
      module.report(new Flaw(at, 'this can never fire, as a "then" comes before it. Put the "then" last.'));
    isSettled ||= events.length === 0 && !guard;
    state.transitions.push({ ...conditionOf(written, context), target: target ?? state });
  }
}

function conditionOf(
  { events, guard }: TransitionSyntax,
  { model, inputs, scope }: Context,
): Omit<Transition, 'target'> {
  const ports = new Set<Port>();
  for (const event of events) {
    const port = inputs.get(event.text);
    const known = (): string[] => [...inputs].flatMap(([name, { type }]) => (type ? [] : name));
    if (!port || port.type)
      scope.module.report(unknown(event, `an event input of ${model.at.text}`, known()));
    else if (ports.has(port))
      scope.module.report(new Flaw(event, 'a transition takes one token of each event. Name it once.'));
    else ports.add(port);
  }
  const queues = [...ports].flatMap(({ paired }) => paired);
  const guarding = scope.inner('guard');
  guarding.inputs = inputs;
  // A guard sees what the transition would take.
  for (const { at, type, index } of queues)
    guarding.bind(at.text, {
      type: type!,
      code: (frame) => (frame as Block).post.queues.first((frame as Block).firstPort + index),
    });
  return {
    needs: [...ports, ...queues].map(({ index }) => index),
    queues,
    guard: guard && compileAs(guard, guarding, BOOLEAN),
  };
}
