import { html, type TemplateResult } from 'lit';

/** Products take these in turn. */
export const SERIES = 8;
const ROLES = ['text', 'muted', 'border', 'surface', 'accent', 'good', 'warn', 'bad'] as const;

export type Palette = Record<(typeof ROLES)[number] | 'font', string> & { series: string[] };

/** A canvas cannot read CSS properties, so these unseen elements resolve them for it. */
export const probes: TemplateResult = html`<div class="probes" hidden>
  ${ROLES.map((role) => html`<i class="as-${role}"></i>`)}
  ${Array.from({ length: SERIES }, (_, s) => html`<i class="series-${s}"></i>`)}
</div>`;

export function paletteOf(root: ParentNode): Palette {
  const styles = [...root.querySelectorAll('.probes i')].map((probe) => getComputedStyle(probe));
  const colours = styles.map(({ color }) => color);
  const roles = Object.fromEntries(ROLES.map((role, r) => [role, colours[r]]));
  return { ...roles, font: styles[0].fontFamily, series: colours.slice(ROLES.length) } as Palette;
}
