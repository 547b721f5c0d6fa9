/** How looks and their rules are laid over each other. */
import { withoutGaps } from '@shoptwin/core/twin/state.js';
import type { Look, Rule, RuleName } from './schema.js';

/** Anchors and statuses are replaced one by one, and all else whole. */
export function laidOver(under: Look, over: Look): Look {
  const merged = <Part extends object>(a?: Part, b?: Part): Part =>
    ({ ...a, ...withoutGaps(b ?? {}) }) as Part;
  return {
    ...merged(under, over),
    size: over.size ?? (over.scale === undefined ? under.size : undefined),
    anchors: merged(under.anchors, over.anchors),
    status: merged(under.status, over.status),
  };
}

/** The rules that hold in a status, the weaker first. */
export function rulesFor({ status }: Look, name: RuleName): Rule[] {
  return [status?.default, status?.[name]].filter((rule) => rule !== undefined);
}
