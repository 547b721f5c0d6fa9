/** What the build publishes as JSON Schemas. */
import { mappingSchema } from './live/mapping-schema.js';
import { scenariosSchema } from './forecast/scenarios/schema.js';
import { modelSchema } from './model/schema.js';
import { eventSchema } from './twin/events.js';
import { stateSchema } from './twin/state.js';

export const schemas = {
  mapping: mappingSchema,
  model: modelSchema,
  state: stateSchema,
  event: eventSchema,
  scenarios: scenariosSchema,
};
