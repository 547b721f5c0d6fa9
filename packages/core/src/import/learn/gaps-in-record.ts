/** Fills in the starts and finishes that a log never had. */
import { count } from '../../model/wording.js';
import { groupOf } from './sorting.js';
import type { View } from './view.js';

/** In a log that mostly has only finishes, work is taken to start as soon as its job and its machine are free. */
export function supplyStarts(view: View): void {
  const { log, start, end, timed, byJob, byMachine } = view;
  const missing = byJob.rows.reduce((sum, row) => sum + 1 - timed[row], 0);
  if (missing <= byJob.rows.length / 2) return;
  const free = new Float64Array(log.size).fill(-Infinity);
  for (let machine = 0; machine < view.machineNames.length; machine++) {
    const rows = groupOf(byMachine, machine).sort((a, b) => end[a] - end[b] || a - b);
    for (let i = 1; i < rows.length; i++) free[rows[i]] = end[rows[i - 1]];
  }
  byJob.rows.forEach((row, i) => {
    const job = log.job[row];
    const ready = i > byJob.first[job] ? end[byJob.rows[i - 1]] : view.released[job];
    const began = Math.max(free[row], Number.isNaN(ready) ? -Infinity : ready);
    if (timed[row] || !(began > -Infinity && began <= end[row])) return;
    [start[row], timed[row]] = [began, 1];
  });
  view.notes.push(
    `${count(missing)} operations have no start. Each is taken to begin when its job and its machine were free, so its time includes any other wait.`,
  );
}

/** Open work has lost its finish if it has outlasted all of its kind, and its job or its machine has moved on. */
export function closeLostWork(view: View): void {
  const { log, at, start, end, timed, byJob, machine } = view;
  const longest = new Float64Array(log.names.activity.length);
  const lastStart = new Float64Array(view.machineNames.length).fill(-Infinity);
  for (const row of byJob.rows) {
    lastStart[machine[row]] = Math.max(lastStart[machine[row]], start[row]);
    if (end[row] < Infinity)
      longest[log.activity[row]] = Math.max(longest[log.activity[row]], end[row] - start[row]);
  }
  let lost = 0;
  byJob.rows.forEach((row, i) => {
    const usual = longest[log.activity[row]];
    if (end[row] < Infinity || usual === 0 || at - start[row] <= usual) return;
    const jobMoved = i + 1 < byJob.first[log.job[row] + 1];
    if (!jobMoved && lastStart[machine[row]] <= start[row] + 3 * usual) return;
    [end[row], timed[row]] = [start[row], 0];
    lost++;
  });
  if (lost > 0)
    view.notes.push(
      `${count(lost)} operations have no finish, but their job or machine has long moved on. They count as done.`,
    );
}
