/**
 * Waiting jobs, in the order that they will be served: by priority, then rank, then the longest wait.
 * Ordinary jobs stand in a line. Only those with a priority or a rank pay for a heap, which is a pairing heap.
 */
import { NONE } from '../kernel/tables.js';
import { jobs, queues } from './tables.js';

/** For a job with neither a priority nor a rank. @inline */
export function joinLine(queue: number, job: number): void {
  if (queues.head[queue] === NONE) queues.head[queue] = job;
  else jobs.next[queues.tail[queue]] = job;
  queues.tail[queue] = job;
  queues.length[queue]++;
  jobs.next[job] = NONE;
}

/** A rank of Infinity is no rank. With none, tickets must rise from one call to the next. @inline */
export function enqueue(queue: number, job: number, rank: number, ticket: number): void {
  jobs.ticket[job] = ticket;
  jobs.rank[job] = rank;
  if (jobs.priority[job] === 0 && rank === Infinity) return joinLine(queue, job);
  queues.length[queue]++;
  jobs.child[job] = NONE;
  jobs.next[job] = NONE;
  queues.ranked[queue] = queues.ranked[queue] === NONE ? job : meld(job, queues.ranked[queue]);
}

/** The job to serve next, in a queue that is not empty. @inline */
export function firstIn(queue: number): number {
  const head = queues.head[queue];
  const ranked = queues.ranked[queue];
  return ranked !== NONE && (head === NONE || jobs.priority[ranked] >= 0) ? ranked : head;
}

/** @inline */
export function dequeue(queue: number): number {
  const job = firstIn(queue);
  queues.length[queue]--;
  if (job === queues.head[queue]) queues.head[queue] = jobs.next[job];
  else queues.ranked[queue] = jobs.child[job] === NONE ? NONE : meldSiblings(jobs.child[job]);
  return job;
}

/** Takes a job out of a line, wherever it stands. */
export function leaveLine(queue: number, job: number): void {
  queues.length[queue]--;
  let before = queues.head[queue];
  if (before === job) return void (queues.head[queue] = jobs.next[job]);
  while (jobs.next[before] !== job) before = jobs.next[before];
  jobs.next[before] = jobs.next[job];
  if (queues.tail[queue] === job) queues.tail[queue] = before;
}

/** All its jobs, in no order. */
export function jobsIn(queue: number): number[] {
  const found = queues.ranked[queue] === NONE ? [] : [queues.ranked[queue]];
  for (let i = 0; i < found.length; i++)
    for (let job = jobs.child[found[i]]; job !== NONE; job = jobs.next[job]) found.push(job);
  for (let job = queues.head[queue]; job !== NONE; job = jobs.next[job]) found.push(job);
  return found;
}

/** Takes an item out of a short list whose order does not matter. */
export function removeFrom(list: number[], item: number): void {
  const last = list.pop()!;
  if (last !== item) list[list.indexOf(item)] = last;
}

export function goesBefore(job: number, rank: number, other: number, otherRank: number): boolean {
  const { priority, ticket } = jobs;
  if (priority[job] !== priority[other]) return priority[job] > priority[other];
  return rank === otherRank ? ticket[job] < ticket[other] : rank < otherRank;
}

/** Joins two heaps, of which the second may be empty, and returns the root. */
function meld(heap: number, other: number): number {
  let root = heap;
  if (other !== NONE) {
    root = goesBefore(heap, jobs.rank[heap], other, jobs.rank[other]) ? heap : other;
    const child = heap + other - root;
    jobs.next[child] = jobs.child[root];
    jobs.child[root] = child;
  }
  jobs.next[root] = NONE;
  return root;
}

/** Melds in pairs from the left, then the pairs from the right, which keeps the heap shallow. @flatten */
function meldSiblings(first: number): number {
  let pairs = NONE;
  while (first !== NONE) {
    const second = jobs.next[first];
    const rest = second === NONE ? NONE : jobs.next[second];
    const pair = meld(first, second);
    jobs.next[pair] = pairs;
    pairs = pair;
    first = rest;
  }
  let root = NONE;
  while (pairs !== NONE) {
    const rest = jobs.next[pairs];
    root = meld(pairs, root);
    pairs = rest;
  }
  return root;
}
