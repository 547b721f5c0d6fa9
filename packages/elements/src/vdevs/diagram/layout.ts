/** Places a layer's boxes and routes its wires. */
import { graphlib, layout } from '@dagrejs/dagre';
import { group, max } from 'd3-array';
import type { Layer } from '../layer.js';
import { edgeBox, memberBox, type Box } from './boxes.js';
import { routeOf, type Link, type Spot } from './routes.js';

/** Past either, ranking takes too long and gives a picture too wide to read, so the boxes go in rows. */
const [MOST_RANKED, MOST_PAIRS] = [30, 90];
const MOST_WIRES = 1500;
const [MARGIN, GAP, COLUMNS] = [26, 36, 5];

export interface Picture {
  boxes: Box[];
  wires: (Link & { path: string })[];
  /** Those between the members on show that are past the limit. */
  wiresLeftOut: number;
  isRanked: boolean;
  width: number;
  height: number;
}

export function pictureOf({ outline, members }: Layer): Picture {
  const byName = new Map(members.map((member, m) => [member.name, memberBox(member, m)]));
  const [inputs, outputs] = [edgeBox(outline, 'in'), edgeBox(outline, 'out')];
  const boxes = [inputs, ...byName.values(), outputs].filter(
    ({ index, ports }) => index !== undefined || ports.length > 0,
  );
  const all = outline.wires.flatMap(({ from, to, isData }): Link | [] => {
    const source = from.member === undefined ? inputs : byName.get(from.member);
    const target = to.member === undefined ? outputs : byName.get(to.member);
    return source && target ? { source, target, from: from.port, to: to.port, isData } : [];
  });
  const links = all.slice(0, MOST_WIRES);
  const pairs = group(
    links.filter(({ source, target }) => source !== target),
    ({ source, target }) => `${boxes.indexOf(source)} ${boxes.indexOf(target)}`,
  );
  const isRanked = boxes.length <= MOST_RANKED && pairs.size <= MOST_PAIRS;
  const ways = isRanked ? placeInRanks(boxes, pairs) : placeInRows(boxes);
  const waypoints = [...ways.values()].flat();
  return {
    boxes,
    wires: links.map((link) => ({ ...link, path: routeOf(link, ways.get(link)) })),
    wiresLeftOut: all.length - links.length,
    isRanked,
    width: (max(boxes, ({ x, width }) => x + width) ?? 0) + MARGIN,
    height:
      (max([...boxes.map(({ y, height }) => y + height), ...waypoints.map(({ y }) => y)]) ?? 0) + MARGIN,
  };
}

/** Returns the points that each link passes, between the ranks of its ends. */
function placeInRanks(boxes: Box[], pairs: Map<string, Link[]>): Map<Link, Spot[]> {
  const graph = new graphlib.Graph();
  graph.setGraph({
    rankdir: 'LR',
    nodesep: GAP,
    ranksep: GAP + 22,
    edgesep: 14,
    marginx: MARGIN,
    marginy: MARGIN / 2,
  });
  boxes.forEach(({ width, height }, b) => graph.setNode(String(b), { width, height }));
  const edges = Array.from(pairs, ([ends, links]) => {
    const [from, to] = ends.split(' ');
    const edge = { weight: links.length, points: [] as Spot[] };
    graph.setEdge(from, to, edge);
    return { edge, links };
  });
  layout(graph);
  boxes.forEach((box, b) => {
    const { x, y } = graph.node(String(b)) as Spot;
    [box.x, box.y] = [x - box.width / 2, y - box.height / 2];
  });
  return new Map(edges.flatMap(({ edge, links }) => links.map((link) => [link, edge.points.slice(2, -2)])));
}

/** In the order of declaration. */
function placeInRows(boxes: Box[]): Map<Link, Spot[]> {
  const pitch = max(boxes, ({ width }) => width)! + GAP;
  for (let first = 0, y = MARGIN / 2; first < boxes.length; first += COLUMNS) {
    const row = boxes.slice(first, first + COLUMNS);
    row.forEach((box, column) => Object.assign(box, { x: MARGIN + column * pitch, y }));
    y += max(row, ({ height }) => height)! + GAP;
  }
  return new Map();
}
