/** The declarations of a source and its imports. Each is checked when it is first needed, so their order is free. */
import { count, shown } from '../../model/wording.js';
import { VDEVS_LIMITS } from '../limits.js';
import { Flaw, unknown, Unknown, type Diagnostics, type Spot } from './diagnostics.js';
import { declareModel } from './models.js';
import type { Device, Model, Routine } from './program.js';
import { compileConstant, compileDevice, compileFunction } from './routines.js';
import { duplicate, type Term } from './scope.js';
import type { Declaration, FileSyntax, TypeSyntax } from './syntax.js';
import { ANY, BUILT_IN_TYPES, listOf, sizeOf, type Type } from './types.js';

type Kind = Declaration['kind'];

/** What the modules of one check share. */
export interface Check {
  readonly diagnostics: Diagnostics;
  /** Work that must wait until every model has its ports; and after that, until each has its members and variables. */
  readonly bodies: (() => void)[];
  readonly rules: (() => void)[];
  /** The devices that are declared or used, and the functions that a program must register. */
  readonly devices: Map<string, Device>;
  readonly registered: Spot[];
}

export class Module {
  private readonly declarations = new Map<string, Declaration>();
  private readonly doubtful: Set<string>;
  private readonly results = new Map<Declaration, unknown>();
  private readonly underWay = new Set<Declaration>();
  /** How many declarations deep each goes; and the deepest that the one under way has used so far. */
  private readonly heights = new Map<Declaration, number>();
  private tallest = 0;

  /** Its own names hide those of the `library`. */
  constructor(
    files: readonly FileSyntax[],
    readonly check: Check,
    private readonly library?: Module,
  ) {
    this.doubtful = new Set(files.flatMap(({ doubtful }) => [...doubtful]));
    for (const declaration of files.flatMap(({ declarations }) => declarations)) {
      const { name } = declaration;
      if (this.declarations.has(name.text)) check.diagnostics.add(name, duplicate(name).message);
      else this.declarations.set(name.text, declaration);
    }
  }

  /** Checks all that it declares, used or not. */
  checkAll(): void {
    for (const declaration of this.declarations.values()) this.resolve(declaration);
    const { bodies, rules } = this.check;
    for (const list of [bodies, rules]) for (const work of list) work();
  }

  /** Notes that an error has hidden the declaration of a name. */
  doubt(name: string): void {
    this.doubtful.add(name);
  }

  isDoubtful(name: string): boolean {
    return this.doubtful.has(name);
  }

  report(flaw: Flaw): void {
    if (!(flaw instanceof Unknown && this.isDoubtful(flaw.at.text)))
      this.check.diagnostics.add(flaw.at, flaw.message);
  }

  /** Returns what the work does, or `undefined` if it finds a flaw. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Flaw)) throw error;
      this.report(error);
      return undefined;
    }
  }

  namesOf(...kinds: Kind[]): string[] {
    const own = [...this.declarations.values()].filter(({ kind }) => kinds.includes(kind));
    return [...own.map(({ name }) => name.text), ...(this.library?.namesOf(...kinds) ?? [])];
  }

  constant(name: Spot): Term | undefined {
    return this.find<Term>(name, 'const');
  }

  routine(name: Spot): Routine | undefined {
    return this.find<Routine>(name, 'function', 'device');
  }

  model(name: Spot): Model {
    const model = this.find<Model>(name, 'atomic', 'coupled');
    if (!model) throw unknown(name, 'a model', this.namesOf('atomic', 'coupled'));
    return model;
  }

  /** Only a parameter, a constant or a function's result may be an activity. */
  type(syntax: TypeSyntax, mayBeActivity = false): Type {
    const { at } = syntax;
    if (syntax.kind === 'list') return listOf(this.type(syntax.item));
    if (syntax.kind === 'record') {
      const fields = new Map<string, Type>();
      for (const { name, type } of syntax.fields) {
        if (fields.has(name.text)) this.report(duplicate(name));
        fields.set(name.text, this.type(type));
      }
      return { kind: 'record', fields };
    }
    const named = (): Type => {
      const type = this.find<Type>(at, 'type') ?? BUILT_IN_TYPES.get(at.text);
      if (!type) throw unknown(at, 'a type', [...BUILT_IN_TYPES.keys(), ...this.namesOf('type')]);
      if (type.kind === 'Activity' && !mayBeActivity)
        throw new Flaw(at, 'only a parameter can be an Activity. Use "time".');
      return type;
    };
    return this.attempt(named) ?? ANY;
  }

  private find<Result>(name: Spot, ...kinds: Kind[]): Result | undefined {
    const declaration = this.declarations.get(name.text);
    if (!declaration || !kinds.includes(declaration.kind)) return this.library?.find(name, ...kinds);
    if (this.underWay.has(declaration))
      throw new Flaw(name, `${shown(name.text)} is defined by way of itself.`);
    const result = this.underWay.size < VDEVS_LIMITS.declarations ? this.resolve(declaration) : undefined;
    const height = this.heights.get(declaration) ?? Infinity;
    if (height >= VDEVS_LIMITS.declarations)
      throw new Flaw(
        name,
        `declarations use each other past the limit of ${VDEVS_LIMITS.declarations} deep.`,
      );
    this.tallest = Math.max(this.tallest, height);
    return result as Result;
  }

  private resolve(declaration: Declaration): unknown {
    if (this.results.has(declaration)) return this.results.get(declaration);
    const { tallest } = this;
    this.tallest = 0;
    this.underWay.add(declaration);
    const result = this.compile(declaration);
    this.underWay.delete(declaration);
    this.results.set(declaration, result);
    // A plain number is worked out already, and keeps nothing of what it came from.
    const isPlain = declaration.kind === 'const' && (result as Term).operations === undefined;
    this.heights.set(declaration, isPlain ? 0 : this.tallest + 1);
    this.tallest = tallest;
    return result;
  }

  private compile(declaration: Declaration): unknown {
    switch (declaration.kind) {
      case 'type': {
        const type = this.type(declaration.type);
        if (sizeOf(type) > VDEVS_LIMITS.operations) {
          this.report(
            new Flaw(
              declaration.name,
              `it is past the limit of ${count(VDEVS_LIMITS.operations)} fields, counting those inside.`,
            ),
          );
          return ANY;
        }
        return type.kind === 'record' || type.kind === 'list'
          ? { ...type, name: declaration.name.text }
          : type;
      }
      case 'const':
        return compileConstant(declaration, this);
      case 'function':
        return compileFunction(declaration, this);
      case 'device':
        return compileDevice(declaration, this);
      default:
        return declareModel(declaration, this);
    }
  }
}
