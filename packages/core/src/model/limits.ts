/** The largest inputs and jobs that are accepted. Anything larger is refused before work starts. */
export const LIMITS = {
  machines: 20_000,
  /** Over all machines. */
  servers: 200_000,
  lines: 200,
  /** That a plan may simulate. */
  allocations: 1_000_000,
  /** Of one line. */
  stations: 200,
  liftPlaces: 1000,
  orders: 10_000,
  /** Ordered jobs, yet to be begun, that the default cap leaves time for. */
  orderedJobs: 250_000,
  waypoints: 2000,
  paths: 5000,
  agvs: 500,
  /** Parts on an AGV, or in a line's buffer. */
  load: 10_000,
  products: 50_000,
  /** Pairs of a step and a machine that can do it, over all routes. */
  operations: 500_000,
  /** Jobs in a state. */
  jobs: 200_000,
  /** Jobs in a simulated shop at one instant, which only an overloaded shop reaches. */
  jobsInShop: 2_000_000,
  calendars: 1000,
  /** In one calendar. */
  shifts: 100,
  /** Holidays or extra periods of one calendar, planned stops of one machine, deliveries of one material. */
  dates: 10_000,
  /** On one machine. */
  branches: 1000,
  setups: 250_000,
  batchSize: 1000,
  operators: 5000,
  materials: 10_000,
  sensors: 1000,
  /** Names on one machine. */
  signals: 64,
  /** From the floor plan's origin along either axis, in metres. */
  coordinate: 100_000,
  scenarios: 100,
  /** That a timeline keeps of the past, and simulates of the future. */
  recordedEvents: 200_000,
  /** How far ahead a shop with calendars is simulated. */
  calendarYears: 100,
  empiricalValues: 1_000_000,
  idLength: 200,
  /** In time units. */
  duration: 1e15,
  replications: 1_000_000,
  workers: 256,
  /** Expected in one replication. This keeps every random stream within its period. */
  eventsPerReplication: 500_000_000,
  /** Expected in one forecast. */
  events: 20_000_000_000,
  /** Replications times figures, each kept as 8 bytes until the percentiles are found. */
  samples: 100_000_000,
} as const;
