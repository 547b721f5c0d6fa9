import { shown } from '../../model/wording.js';
import { Flaw } from '../language/diagnostics.js';
import type { Rule } from '../language/program.js';
import type { Value } from '../language/types.js';
import type { Block, Group } from './block.js';

/** A rule of one block or group. It is checked after each step in which something that it reads may have changed. */
export class BoundRule {
  /** `sources` has the member for each of the rule's readings. */
  constructor(
    private readonly rule: Rule,
    readonly owner: Block | Group,
    private readonly sources: readonly (Block | Group)[],
  ) {
    for (const node of [owner, ...sources]) if ('rules' in node) (node.rules ??= []).push(this);
    for (const node of [owner, ...sources.filter((source) => !('rules' in source))])
      node.body?.rules.push(this);
  }

  check(): void {
    const { rule, owner, sources } = this;
    rule.reads.forEach(({ from, to }, r) => {
      owner.slots[to] =
        from === undefined ? (sources[r].body!.geometry as unknown as Value) : sources[r].slots[from];
    });
    if (rule.holds(owner)) return;
    const read = [...new Set(sources)].map(({ path }) => shown(path)).join(', ');
    throw new Flaw(
      rule.at,
      `the rule ${shown(rule.at.text)} is broken${read && `, by the values of ${read}`}.`,
    );
  }
}
