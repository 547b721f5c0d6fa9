const MINUTE = 60_000;
const START = Date.UTC(2027, 0, 4);

/** The log of a shop that starts a job each hour, around the clock: 50 minutes on a saw, then 40 on a drill. */
export function steadyLog(jobs, header = 'Job,Activity,Machine,Start,End') {
  const rows = Array.from({ length: jobs }, (_, job) => {
    const at = (minute) => new Date(START + (60 * job + minute) * MINUTE).toISOString();
    return `J${job + 1},cut,Saw,${at(0)},${at(50)}\nJ${job + 1},bore,Drill,${at(50)},${at(90)}`;
  });
  return [header, ...rows].join('\n');
}
