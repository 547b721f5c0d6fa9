/** The SVG of a diagram's boxes and wires. */
import type { MemberActivity } from '@shoptwin/core';
import { nothing, svg, type TemplateResult } from 'lit';
import { number } from '../../shared/formats.js';
import { CHIP, labelOf, PAD, type Box } from './boxes.js';
import type { Picture } from './layout.js';

/** What a member is doing, in words. */
function doingOf({ state, workers, busy, down }: MemberActivity): string {
  if (state !== undefined) return state;
  if (down > 0) return `${number(busy)} busy, ${number(down)} down`;
  return workers > 0 ? `${number(busy)} of ${number(workers)} busy` : 'Coupled';
}

/** The wires of the box in `focus` stand out. */
export function wireMarks({ wires }: Picture, focus: Box | undefined): TemplateResult[] {
  return wires.map(({ path, isData, source, target }) => {
    const emphasis = !focus ? '' : source === focus || target === focus ? 'near' : 'far';
    return svg`<path class="wire ${isData ? 'data' : 'event'} ${emphasis}" d=${path}></path>`;
  });
}

function frameOf({ title, subtitle, ports, width, height, node, index }: Box): TemplateResult {
  const opens = index !== undefined && node.layer;
  const portMarks = ports.map(({ text, isLeft, isData, y }) => {
    const x = isLeft ? 0 : width;
    const shape = isData ? `M${x - 3} ${y - 3}h6v6h-6z` : `M${x - 3} ${y - 4}l7 4-7 4z`;
    return svg`<path class="port ${isData ? 'data' : 'event'}" d=${shape}></path>
      <text class=${isLeft ? 'right' : 'left'} x=${isLeft ? PAD : width - PAD} y=${y + 3.5}>${text}</text>`;
  });
  return svg`${opens ? svg`<rect class="body" x="3" y="3" width=${width} height=${height} rx="7"></rect>` : nothing}
    <rect class="body" width=${width} height=${height} rx="7"></rect>
    <text class="right name" x=${PAD} y="17">${title.text}</text>
    <text class="right" x=${PAD} y="30">${subtitle}</text>
    ${opens ? svg`<path class="opens" d="M${width - 14} 9l4 4-4 4"></path>` : nothing} ${portMarks}`;
}

export function edgeMark(box: Box): TemplateResult {
  return svg`<g class="edge" transform="translate(${box.x} ${box.y})">${frameOf(box)}</g>`;
}

export function memberMark(box: Box, activity: MemberActivity, isTabStop: boolean): TemplateResult {
  const { title, node, chips } = box;
  const doing = doingOf(activity);
  const tone = activity.down > 0 ? 'bad' : activity.busy > 0 ? 'good' : '';
  const chipMarks = chips.map(
    ({ name, text, x, y, width }) => svg`<g class="chip ${!name || name === doing ? 'active' : ''}">
      <rect x=${x} y=${y} width=${width} height=${CHIP} rx=${CHIP / 2}></rect>
      <text x=${x + width / 2} y=${y + 11.5}>${text || labelOf(doing).text}</text>
    </g>`,
  );
  return svg`<g class="member ${tone}" transform="translate(${box.x} ${box.y})">
    <g aria-hidden="true">${frameOf(box)} ${chipMarks}</g>
    <rect class="handle" width=${box.width} height=${box.height} rx="7" data-index=${box.index!}
      role="button" tabindex=${isTabStop ? 0 : -1} aria-label="${title.name}, ${node.model}: ${doing}">
      <title>${node.layer ? 'Open' : 'Show the source of'} ${title.name}</title>
    </rect>
  </g>`;
}
