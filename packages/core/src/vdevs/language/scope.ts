import { shown } from '../../model/wording.js';
import { Flaw, type Spot } from './diagnostics.js';
import type { Module } from './module.js';
import type { Code, Needs, Port } from './program.js';
import type { Expression } from './syntax.js';
import type { Type, Value } from './types.js';

/** A checked expression. */
export interface Term {
  readonly type: Type;
  readonly code: Code;
  /** Whether it reads no frame, and always gives the same. */
  readonly isConstant?: boolean;
  /** Where it is, if it is no more than a slot. */
  readonly slot?: number;
  /** For a named constant that is a list or a record, or is still to be worked out: those that went into it. */
  readonly operations?: number;
}

export const constant = (type: Type, value: Value): Term => ({ type, code: () => value, isConstant: true });

/**
 * Where an expression stands, which says what it may do. Only in `work` may it draw random numbers or read the
 * clock; only in a `guard` count what is waiting; and in a `declaration` it has no unit.
 */
export type Setting = 'declaration' | 'start' | 'rule' | 'guard' | 'work';

/** The names that an expression can use, besides its module's. */
export class Scope {
  /** Counts the operations of the expression that is being checked. */
  operations = 0;
  /** In a guard, the inputs that `waiting` may name. */
  inputs?: ReadonlyMap<string, Port>;
  /** In the rule of a coupled model: what an expression reads of a member, if it does. */
  readMember?: (expression: Expression) => Term | undefined;
  private readonly terms = new Map<string, Term>();

  constructor(
    readonly module: Module,
    readonly setting: Setting,
    readonly needs: Needs = { physics: new Set(), calls: [] },
    private readonly outer?: Scope,
    /** Shared by all the scopes of one frame. */
    private readonly frame = { slots: 0 },
  ) {}

  inner(setting: Setting): Scope {
    return new Scope(this.module, setting, this.needs, this, this.frame);
  }

  newSlot(): number {
    return this.frame.slots++;
  }

  /** Gives the name a slot, and returns that. */
  declare(name: Spot | undefined, type: Type): number {
    const slot = this.newSlot();
    if (!name) return slot;
    if (this.find(name.text)) this.module.report(duplicate(name));
    this.bind(name.text, { type, slot, code: (frame) => frame.slots[slot] });
    return slot;
  }

  bind(name: string, term: Term): void {
    this.terms.set(name, term);
  }

  find(name: string): Term | undefined {
    return this.terms.get(name) ?? this.outer?.find(name);
  }

  get names(): string[] {
    return [...this.terms.keys(), ...(this.outer?.names ?? [])];
  }
}

export function duplicate(name: Spot): Flaw {
  return new Flaw(name, `${shown(name.text)} is declared twice. Rename one of them.`);
}
