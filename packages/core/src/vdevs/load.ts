/** From a source to an engine that is ready to run. */
import { refuse } from '../model/input-error.js';
import { shown, suggestion } from '../model/wording.js';
import { bindArguments } from './language/calls.js';
import type { Checked } from './language/check.js';
import { Flaw, refusal } from './language/diagnostics.js';
import type { Coupled } from './language/program.js';
import { conforms, nameOf, type Value } from './language/types.js';
import { build, type Assembly } from './runtime/build.js';

/** Which of a source's coupled models to run, and with what. */
export interface Choice {
  /** Default: the last. */
  model?: string;
  /** By name. A time is a number of seconds. */
  parameters?: Record<string, Value>;
}

export function assemble({ roots, diagnostics }: Checked, choice: Choice): Assembly {
  diagnostics.throwIfAny();
  const names = [...roots.keys()];
  if (names.length === 0)
    throw refusal([
      { place: '', message: 'it has no coupled model to run. Add one, as in "coupled system Cell { … }".' },
    ]);
  const { model: name = names.at(-1)!, parameters = {} } = choice;
  const root =
    roots.get(name) ??
    refuse('options', 'model', `${shown(name)} is not a coupled model. ${suggestion(name, names)}`);
  const slots = diagnostics.attempt(() => slotsOf(root, parameters));
  diagnostics.throwIfAny();
  return build(root, slots!, diagnostics);
}

/** Whether its last coupled model can be built as it stands. */
export function isComplete({ roots }: Checked): boolean {
  return [...roots.values()].at(-1)?.parameters.every(({ value }) => value) ?? false;
}

function slotsOf({ parameters, at }: Coupled, given: Record<string, Value>): Value[] {
  const names = parameters.map(({ name }) => name!);
  for (const name of Object.keys(given))
    if (!names.includes(name))
      refuse('options', `parameters.${name}`, `${at.text} has no such parameter. ${suggestion(name, names)}`);
  const args = parameters.map(({ name, type, value }) => {
    if (!Object.hasOwn(given, name!)) {
      if (value) return undefined;
      throw new Flaw(
        at,
        `the parameter ${shown(name)} of the model that is run has no value. Give it a default.`,
      );
    }
    if (!conforms(given[name!], type))
      refuse('options', `parameters.${name}`, `expected ${nameOf(type)}, but found ${shown(given[name!])}.`);
    return (): Value => given[name!];
  });
  return bindArguments(parameters, args, { slots: [], body: undefined });
}
