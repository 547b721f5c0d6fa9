/** The largest VDEVS models and runs that are accepted. */
export const VDEVS_LIMITS = {
  /** Over a source and all that it imports. */
  characters: 10_000_000,
  files: 200,
  /** Of brackets, operators and blocks in the text. */
  nesting: 100,
  /** Types, constants and functions that each use the next. */
  declarations: 20,
  /** Operations in one expression, with the functions that it calls. */
  operations: 100_000,
  /** That the checker reports. */
  errors: 200,
  /** Coupled models inside each other. */
  depth: 500,
  blocks: 200_000,
  /** Of all the blocks' paths together. */
  pathCharacters: 50_000_000,
  /** Ports, passes of `for`, and wires once they are flattened: each over the whole model. */
  wiring: 5_000_000,
  /** For a data input that gives no `limit`. */
  queue: 100_000,
  /** Items in a list, and characters in a text that is put together. */
  length: 1_000_000,
  /** At one instant. More are taken for a loop in zero time. */
  steps: 1_000_000,
  transitions: 200_000_000,
} as const;
