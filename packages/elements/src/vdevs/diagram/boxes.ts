/** The size of each box, and where its parts go. Lengths are pixels at full size, from the box's corner. */
import type { Outline, OutlineNode } from '@shoptwin/core';
import { max } from 'd3-array';

export const [HEAD, ROW, PAD] = [36, 14, 8];
export const [CHIP, CHIP_GAP] = [16, 3];
/** The width of a small letter, at most. A wide script's takes two. */
const LETTER = 6.2;
const [LEAST_WIDTH, MOST_LETTERS, MOST_STATES] = [104, 20, 12];

export interface Label {
  name: string;
  /** The name, cut short if it is long. */
  text: string;
}

export interface Box {
  /** Its place among the members on show. The layer's own inputs and outputs have none. */
  index?: number;
  node: OutlineNode;
  title: Label;
  subtitle: string;
  ports: (Label & { isLeft: boolean; isData: boolean; y: number })[];
  /** With too many states, one chip with no name shows whichever is active. */
  chips: (Label & { shows?: string; x: number; y: number; width: number })[];
  x: number;
  y: number;
  width: number;
  height: number;
}

export function labelOf(name: string): Label {
  const letters = [...name];
  // The end stays, as it is what tells the members of an array apart.
  const cut = `${letters.slice(0, MOST_LETTERS - 6).join('')}…${letters.slice(-5).join('')}`;
  return { name, text: letters.length > MOST_LETTERS ? cut : name };
}

const widthOf = (text: string): number => LETTER * text.replace(/[\u2e80-\uffff]/g, '  ').length;

export function memberBox(member: Outline['members'][number], index: number): Box {
  const box = boxOf(member, member.name, member.model, (direction) => direction === 'in');
  const { states = [] } = member;
  const isListed = states.length > 0 && states.length <= MOST_STATES;
  const labels = isListed ? states.map(({ name, shows }) => ({ ...labelOf(name), shows })) : [labelOf('')];
  const chipWidth = ({ text }: Label): number => (text ? widthOf(text) + PAD : box.width - 2 * PAD);
  box.width = Math.max(box.width, max(labels, chipWidth)! + 2 * PAD, labels.length > 3 ? 130 : 0);
  let [x, y] = [PAD, box.height - PAD / 2];
  for (const label of labels) {
    const width = chipWidth(label);
    if (x + width > box.width - PAD) [x, y] = [PAD, y + CHIP + CHIP_GAP];
    box.chips.push({ ...label, x, y, width });
    x += width + CHIP_GAP;
  }
  return { ...box, index, height: y + CHIP + PAD };
}

/** The layer's own inputs are where wires start, so they face the other way. */
export function edgeBox(outline: Outline, side: 'in' | 'out'): Box {
  const ports = outline.ports.filter(({ direction }) => direction === side);
  return boxOf(
    { ...outline, ports },
    side === 'in' ? 'Inputs' : 'Outputs',
    'of this layer',
    () => side === 'out',
  );
}

function boxOf(node: OutlineNode, name: string, kind: string, isOnLeft: (direction: string) => boolean): Box {
  const [left, right] = [true, false].map((isLeft) =>
    node.ports
      .filter(({ direction }) => isOnLeft(direction) === isLeft)
      .map(({ name, type }, row) => ({
        ...labelOf(name),
        isLeft,
        isData: !!type,
        y: HEAD + ROW * (row + 0.5),
      })),
  );
  const widest = (labels: Label[]): number => max(labels, ({ text }) => widthOf(text)) ?? 0;
  const [title, subtitle] = [labelOf(name), labelOf(kind).text];
  const inner = Math.max(
    1.3 * widthOf(title.text) + 12,
    widthOf(subtitle),
    widest(left) + widest(right) + PAD,
  );
  return {
    ...{ node, title, subtitle, ports: [...left, ...right], chips: [], x: 0, y: 0 },
    width: Math.max(LEAST_WIDTH, inner + 2 * PAD),
    height: HEAD + ROW * Math.max(left.length, right.length) + PAD,
  };
}
