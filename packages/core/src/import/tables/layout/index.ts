import { calendars, holidays, overtime, shifts } from './calendars.js';
import { attendance, lastReleases, machineStatus, readings, signals, stock } from './floor.js';
import { lineJobs, lineOrders, orderProgress, orders, workInProgress } from './jobs.js';
import { lineBuffers, lineProducts, lines, lineStations, processes, robots, trays } from './lines.js';
import { agvs, agvStatus, hauls, paths, warehouses, waypoints } from './logistics.js';
import { machines, setups, stops } from './machines.js';
import { billOfMaterials, branches, products, routings, samples } from './products.js';
import { deliveries, materials, operators, sensors } from './resources.js';
import { settings } from './settings.js';
import type { Table } from './table.js';

/** The template's sheet of explanations. */
export const HELP = 'Help';

/** Those of lines and their logistics. */
export const WORKSHOP_TABLES: readonly Table[] = [
  lines,
  lineStations,
  lineProducts,
  processes,
  lineOrders,
  lineBuffers,
  warehouses,
  waypoints,
  paths,
  agvs,
  orderProgress,
  lineJobs,
  agvStatus,
  robots,
  trays,
];

/** In the order of a workbook's sheets, which is also that of reading: a table follows those that it belongs to. */
export const TABLES: readonly Table[] = [
  settings,
  machines,
  products,
  routings,
  branches,
  orders,
  workInProgress,
  machineStatus,
  calendars,
  shifts,
  holidays,
  overtime,
  setups,
  stops,
  operators,
  attendance,
  materials,
  billOfMaterials,
  deliveries,
  stock,
  lastReleases,
  sensors,
  readings,
  signals,
  ...WORKSHOP_TABLES,
  hauls,
  samples,
];
