import type { Estimate } from '../stats/estimate.js';
import type { Finish } from './result.js';

export interface Logistics {
  /** Those that are not yet done. */
  orders: OrderForecast[];
  lines: LineForecast[];
  agvs: AgvForecast[];
}

/** An order is done when its last part leaves the shop. */
export interface OrderForecast extends Finish {
  id: string;
  name?: string;
  product: string;
  quantity: number;
  /** Its parts that have yet to leave. */
  left: number;
}

/** Mean shares of the horizon, which add up to 1. */
export interface LineShares {
  /** Swaps, work, cleaning, trays and changeovers. */
  load: number;
  blocked: number;
  starved: number;
  /** While the robot serves others, and while it travels. */
  waitingForRobot: number;
}

export interface LineForecast {
  id: string;
  /** Parts that its last process has cleaned. */
  output: Estimate;
  /** The process with the highest load. */
  bottleneck: string;
  processes: ({ id: string; machines: number } & LineShares)[];
  machines: ({ id: string; process: string; parts: number } & LineShares)[];
  /** Handling and travel, as a share of the horizon. The head robot is last. */
  robots: { id: string; load: number }[];
}

export interface AgvForecast {
  id: string;
  name?: string;
  /** The share of the horizon spent on calls, and the share of it spent on them behind another AGV. */
  load: Estimate;
  heldUp: number;
  /** The mean number that it delivers. */
  loads: number;
}
