/** What the build publishes as JSON Schemas. */
import { scenariosSchema } from './forecast/scenarios/schema.js';
import { modelSchema } from './model/schema.js';
import { eventSchema } from './twin/events.js';
import { stateSchema } from './twin/state.js';

export const schemas = {
  model: modelSchema,
  state: stateSchema,
  event: eventSchema,
  scenarios: scenariosSchema,
};
