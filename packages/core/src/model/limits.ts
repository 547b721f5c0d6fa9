/** The largest inputs and jobs that are accepted. Anything larger is refused before work starts. */
export const LIMITS = {
  machines: 20_000,
  /** Over all machines. */
  servers: 200_000,
  products: 50_000,
  /** Pairs of a step and a machine that can do it, over all routes. */
  operations: 500_000,
  /** Jobs in a state. */
  jobs: 200_000,
  /** Jobs in a simulated shop at one instant, which only an overloaded shop reaches. */
  jobsInShop: 2_000_000,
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
