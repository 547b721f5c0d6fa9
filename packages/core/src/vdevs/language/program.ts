/** A checked source. Its expressions have become closures, so nothing is ever evaluated as JavaScript. */
import type { Duration } from '../../model/duration-schema.js';
import type { Distribution } from '../../random/distribution.js';
import type { Block } from '../runtime/block.js';
import type { Body } from '../runtime/body.js';
import type { Spot } from './diagnostics.js';
import type { Layer } from './syntax.js';
import type { Type, Value } from './types.js';

/** What an expression reads: parameters, variables and inputs by number, and the unit that it is in. */
export interface Frame {
  readonly slots: Value[];
  readonly body: Body | undefined;
}

export type Code<Result = Value> = (frame: Frame) => Result;

/** What a state can `do`. A plain number is that many seconds. */
export type Activity =
  | number
  | { readonly kind: 'law'; readonly duration: Duration; readonly distribution: Distribution }
  | { readonly kind: 'motion'; readonly name: string; readonly args: readonly Value[]; readonly at: Spot }
  | ({ readonly kind: 'device'; readonly routine: Device } & Arguments)
  | ({ readonly kind: 'function'; readonly routine: Routine } & Arguments);

/** They are not checked when a block has passed them to an activity that it was given. */
interface Arguments {
  readonly args: readonly Value[];
  readonly isChecked: boolean;
}

export interface Parameter {
  readonly name: string | undefined;
  readonly type: Type;
  /** Its default, which may read the parameters before it. */
  readonly value: Code | undefined;
}

export interface Signature {
  readonly at: Spot;
  readonly parameters: readonly Parameter[];
}

export interface Routine extends Signature {
  readonly result: Type;
  /** Reads its arguments as slots. For a device it is the stand-in. */
  readonly code: Code;
  readonly operations: number;
}

export interface Device extends Routine {
  /** In seconds; Infinity with none. */
  readonly timeout: number;
  /** The value that the stand-in yields. */
  readonly giving: Code;
}

export interface Port {
  readonly at: Spot;
  readonly direction: 'in' | 'out';
  /** Among its model's ports. */
  readonly index: number;
  /** Undefined for an event. */
  readonly type: Type | undefined;
  /** An event's data ports; and for one of those, that it is one. */
  readonly paired: Port[];
  readonly isPaired: boolean;
  /** Where a block keeps what it last took from a data input. */
  slot: number;
  readonly value?: Code;
  readonly limit?: Code<number>;
  readonly primed?: Code<number>;
}

export interface Transition {
  /** The indices of the ports that must hold something, and those of them that are queues. */
  readonly needs: readonly number[];
  readonly queues: readonly Port[];
  readonly guard: Code<boolean> | undefined;
  readonly target: State;
}

export interface State {
  readonly at: Spot;
  readonly shows: 'busy' | 'down' | undefined;
  activity: Code<Activity> | undefined;
  /** Its assignments and emissions. */
  act: ((block: Block) => void) | undefined;
  readonly transitions: Transition[];
  failed: State | undefined;
}

export interface Rule {
  readonly at: Spot;
  readonly holds: Code<boolean>;
  /** What it reads of members: each is copied into a slot before it is checked. */
  readonly reads: readonly Reading[];
}

export interface Reading {
  readonly path: readonly MemberCode[];
  /** The member's slot; undefined for its geometry. */
  readonly from: number | undefined;
  readonly to: number;
}

export interface MemberCode {
  readonly at: Spot;
  readonly index: Code<number> | undefined;
}

export interface End {
  readonly member: MemberCode | undefined;
  readonly port: Port;
}

export type Part =
  | {
      readonly kind: 'member';
      readonly member: MemberCode;
      readonly model: Model;
      readonly args: readonly (Code | undefined)[];
    }
  | {
      readonly kind: 'wire';
      readonly from: End | undefined;
      readonly to: End;
      readonly primed: Code<number> | undefined;
    }
  | {
      readonly kind: 'for';
      readonly at: Spot;
      readonly slot: number;
      readonly from: Code<number>;
      readonly to: Code<number>;
      readonly parts: readonly Part[];
    }
  | {
      readonly kind: 'if';
      readonly condition: Code<boolean>;
      readonly yes: readonly Part[];
      readonly no: readonly Part[];
    };

/** What must be so of the place where a model is used. */
export interface Needs {
  /** Where it first reads its unit, and each key of the physics that it reads. */
  body?: Spot;
  readonly physics: Set<string>;
  /** How it calls its parameters that are activities. */
  readonly calls: { readonly slot: number; readonly types: readonly Type[] }[];
}

interface Common extends Signature {
  readonly ports: Map<string, Port>;
  readonly rules: Rule[];
  readonly needs: Needs;
}

export interface Atomic extends Common {
  readonly kind: 'atomic';
  readonly variables: Map<string, { readonly type: Type; readonly slot: number; readonly value: Code }>;
  /** The initial one is first. */
  readonly states: State[];
}

export interface Coupled extends Common {
  readonly kind: 'coupled';
  readonly layer: Layer;
  readonly members: Map<string, { readonly model: Model; readonly isArray: boolean }>;
  geometry?: ReadonlyMap<string, Code>;
  physics?: ReadonlyMap<string, Code>;
  parts: readonly Part[];
}

export type Model = Atomic | Coupled;
