/** A shop with fixed times, so that every figure can be worked by hand. Hours count from Monday 4 January, 00:00 UTC. */
export const hour = (h) => new Date(Date.UTC(2027, 0, 4) + h * 3_600_000).toISOString();

export const DAY_SHIFT = {
  id: 'days',
  shifts: [{ days: ['mon', 'tue', 'wed', 'thu', 'fri'], start: '08:00', end: '16:00' }],
};

export const workshop = {
  timeUnit: 'h',
  timeZone: 'UTC',
  calendars: [DAY_SHIFT],
  machines: [
    { id: 'Saw', calendar: 'days' },
    { id: 'Mill', calendar: 'days' },
  ],
  products: [
    {
      id: 'Axle',
      route: [
        { id: 'cut', on: { Saw: 1 } },
        { id: 'mill', name: 'Milling', on: { Mill: 4 } },
      ],
    },
  ],
};

/**
 * Monday 08:00. J1 is cut 08–09 and milled 09–13. J2 is cut 09–10, queues until 13:00, and is milled until 16:00 and
 * for an hour on Tuesday. So it ends at 09:00 on Tuesday, 17 h late.
 */
export const monday = {
  at: hour(8),
  jobs: [
    { id: 'J1', product: 'Axle', step: 'cut', status: 'processing', since: hour(8), due: hour(48) },
    { id: 'J2', product: 'Axle', step: 'cut', status: 'queued', since: hour(8), due: hour(16) },
  ],
};

/** The events of one whole operation. */
export function operation(job, step, machine, from, to) {
  return [
    { type: 'started', at: hour(from), job, step, machine },
    { type: 'finished', at: hour(to), job, step, machine },
  ];
}

export const release = (job, product, h) => ({ type: 'released', at: hour(h), job, product });
