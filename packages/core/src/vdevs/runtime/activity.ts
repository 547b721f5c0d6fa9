/** What the members of one layer are doing: far less than a result holds, so a view can ask many times a second. */
import type { Block, Group } from './block.js';

export interface MemberActivity {
  /** Of a block. */
  state?: string;
  /** Of the blocks in it, at any depth: those that have a busy state, and those that show `busy` and `down` now. */
  workers: number;
  busy: number;
  down: number;
  /** The mean over its workers. */
  utilization: number;
}

/** In the order of the outline's members. */
export function activityOf({ members }: Group, time: number): MemberActivity[] {
  return Array.from(members.values(), (member) => {
    let [workers, busy, down, busyTime] = [0, 0, 0, 0];
    const add = (node: Block | Group): void => {
      if ('members' in node) return node.members.forEach(add);
      if (node.model.states.some(({ shows }) => shows === 'busy')) workers++;
      if (node.state.shows === 'busy') busy++;
      if (node.state.shows === 'down') down++;
      busyTime += node.busyUntil(time);
    };
    add(member);
    const state = 'members' in member ? undefined : member.state.at.text;
    return { state, workers, busy, down, utilization: busyTime / (workers * time) || 0 };
  });
}
