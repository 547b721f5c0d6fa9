/** A source as it is written. */
import type { Token } from './lexer.js';

export type TypeSyntax =
  | { kind: 'named'; at: Token }
  | { kind: 'list'; at: Token; item: TypeSyntax }
  | { kind: 'record'; at: Token; fields: { name: Token; type: TypeSyntax }[] };

export interface Argument {
  name?: Token;
  value: Expression;
}

export type Expression =
  | {
      kind: 'literal';
      at: Token;
      type: 'number' | 'time' | 'text' | 'boolean';
      value: number | string | boolean;
    }
  | { kind: 'name'; at: Token }
  | { kind: 'field'; at: Token; of: Expression }
  | { kind: 'index'; at: Token; of: Expression; index: Expression }
  | { kind: 'call'; at: Token; args: Argument[] }
  | { kind: 'unary'; at: Token; operator: string; operand: Expression }
  | { kind: 'binary'; at: Token; operator: string; left: Expression; right: Expression }
  | { kind: 'choice'; at: Token; condition: Expression; yes: Expression; no: Expression }
  | { kind: 'list'; at: Token; items: Expression[] }
  | { kind: 'record'; at: Token; fields: Setting[] };

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

export interface Setting {
  name: Token;
  type?: TypeSyntax;
  value: Expression;
}

export interface ParameterSyntax {
  /** A device's or a registered function's may have none. */
  name?: Token;
  type: TypeSyntax;
  value?: Expression;
}

/** With a type it is a data port, and otherwise an event. */
export interface PortSyntax {
  name: Token;
  direction: 'in' | 'out';
  type?: TypeSyntax;
  paired: PortSyntax[];
  value?: Expression;
  limit?: Expression;
  primed?: Expression;
}

export type ActionSyntax =
  | { kind: 'assign'; at: Token; target: Expression; value: Expression }
  | { kind: 'emit'; at: Token; args: Expression[] }
  | { kind: 'if'; at: Token; condition: Expression; yes: ActionSyntax[]; no: ActionSyntax[] };

export interface TransitionSyntax {
  at: Token;
  events: Token[];
  guard?: Expression;
  target: Token;
}

export interface StateSyntax {
  name: Token;
  initial: boolean;
  shows?: Token;
  activity?: Expression;
  actions: ActionSyntax[];
  transitions: TransitionSyntax[];
}

export interface MemberName {
  name: Token;
  index?: Expression;
}

export interface EndSyntax {
  member?: MemberName;
  port: Token;
}

export type PartSyntax =
  | { kind: 'member'; member: MemberName; model: Token; args: Argument[] }
  /** With no `from`, it only primes. `withData` is the arrow `=>`. */
  | { kind: 'wire'; at: Token; from?: EndSyntax; to: EndSyntax; withData: boolean; primed?: Expression }
  | { kind: 'for'; name: Token; from: Expression; to: Expression; parts: PartSyntax[] }
  | { kind: 'if'; condition: Expression; yes: PartSyntax[]; no: PartSyntax[] };

interface ModelSyntax {
  name: Token;
  parameters: ParameterSyntax[];
  ports: PortSyntax[];
  rules: Setting[];
}

export interface AtomicSyntax extends ModelSyntax {
  kind: 'atomic';
  variables: Setting[];
  states: StateSyntax[];
}

export const LAYERS = ['unit', 'system', 'complex'] as const;
export type Layer = (typeof LAYERS)[number];

export interface CoupledSyntax extends ModelSyntax {
  kind: 'coupled';
  layer: Layer;
  geometry?: Setting[];
  physics?: Setting[];
  parts: PartSyntax[];
}

export interface FunctionSyntax {
  kind: 'function';
  name: Token;
  parameters: ParameterSyntax[];
  result?: TypeSyntax;
  /** With none, a program must register it. */
  body?: Expression;
}

export interface DeviceSyntax {
  kind: 'device';
  name: Token;
  parameters: ParameterSyntax[];
  result?: TypeSyntax;
  timeout?: Expression;
  standIn: Expression;
  giving?: Expression;
}

export type Declaration =
  | { kind: 'type'; name: Token; type: TypeSyntax }
  | ({ kind: 'const' } & Setting)
  | FunctionSyntax
  | DeviceSyntax
  | AtomicSyntax
  | CoupledSyntax;

export interface FileSyntax {
  imports: { at: Token; path: string }[];
  declarations: Declaration[];
  /** The names in statements that could not be read. Their absence is no further error. */
  doubtful: Set<string>;
}
