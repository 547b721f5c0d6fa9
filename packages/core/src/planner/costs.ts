export const DEFAULT_COSTS = { machine: 100, station: 20, robot: 60, liftPlace: 5, bufferPlace: 1, agv: 40 };

/** In any one currency. A new station's machines are extra. */
export type Costs = typeof DEFAULT_COSTS;
