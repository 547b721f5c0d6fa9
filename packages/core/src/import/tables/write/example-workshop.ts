/** The workshop that its template shows: one line, two warehouses and a ring of paths. */
import type { ModelInput } from '../../../model/schema.js';
import type { StateInput } from '../../../twin/state.js';

const waypoints = [
  { id: 'Raw dock', x: -25, y: 0 },
  { id: 'Line head', x: -10, y: 0 },
  { id: 'Corner', x: -10, y: -15 },
  { id: 'Dispatch dock', x: -25, y: -15 },
];

export const model: ModelInput = {
  name: 'Example workshop',
  timeUnit: 's',
  timeZone: 'UTC',
  lines: [
    {
      id: 'L1',
      stations: [2, 2, 2, 2, 1],
      stationPitch: 3,
      robots: 2,
      robotSpeed: 0.8,
      trayTransfer: 20,
      headRobot: 8,
      allocation: { processes: [2, 3], robots: [2, 3] },
      buffer: { waypoint: 'Line head', safetyStock: 6, finishedLimit: 10 },
      products: [
        {
          id: 'Housing',
          processes: [
            { id: 'OP10', time: 260, swap: 35, clean: 12, changeover: 300 },
            { id: 'OP20', time: { type: 'normal', mean: 410, sd: 15 }, swap: 40, clean: 15, changeover: 420 },
          ],
        },
        {
          id: 'Flange',
          processes: [
            { id: 'OP10', time: 210, swap: 30, clean: 10, changeover: 300 },
            { id: 'OP20', time: 330, swap: 30, clean: 10, changeover: 360 },
          ],
        },
      ],
    },
  ],
  orders: [
    { id: 'PO-101', product: 'Housing', quantity: 120, priority: 1, due: '2027-03-01T12:00:00Z' },
    { id: 'PO-102', product: 'Flange', quantity: 150, due: '2027-03-01T16:00:00Z' },
  ],
  warehouses: [
    { id: 'Raw', holds: 'raw', waypoint: 'Raw dock' },
    {
      id: 'Dispatch',
      holds: 'finished',
      waypoint: 'Dispatch dock',
      inspection: { time: 45 },
      packing: { time: 25 },
    },
  ],
  waypoints,
  paths: waypoints.map(({ id }, w) => ({ from: id, to: waypoints[(w + 1) % waypoints.length].id })),
  agvs: [
    { id: 'AGV1', capacity: 10, speed: 0.8, start: 'Raw dock', transfer: 30 },
    { id: 'AGV2', capacity: 10, speed: 0.8, start: 'Corner', transfer: 30 },
  ],
  fleet: { dispatch: 'fifo' },
};

export const state: StateInput = { at: '2027-03-01T08:00:00Z' };
