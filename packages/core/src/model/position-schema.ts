import { between, described, object, optional } from './fields.js';
import { LIMITS } from './limits.js';

const coordinate = between(-LIMITS.coordinate, LIMITS.coordinate);

export const pointFields = {
  x: described(coordinate, 'Metres to the right, on the floor plan seen from above.'),
  y: described(coordinate, 'Metres up the page.'),
};

export const positionSchema = object({
  ...pointFields,
  angle: optional(
    described(between(-360, 360), 'Degrees anticlockwise. At 0 its front faces down the page.'),
    0,
  ),
});
