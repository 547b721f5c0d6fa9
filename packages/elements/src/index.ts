/** Registers every tag. Loading it twice is harmless. */
import { TwinForecast } from './forecast/twin-forecast.js';
import { TwinKanban } from './kanban/twin-kanban.js';
import { TwinShop } from './shop/twin-shop.js';

export type { TwinEventMap } from './shared/events.js';
export { TwinForecast, TwinKanban, TwinShop };

// The shop comes first, so that it is there to answer when the tags inside it look for one.
const tags = { 'twin-shop': TwinShop, 'twin-kanban': TwinKanban, 'twin-forecast': TwinForecast };

for (const [name, tag] of Object.entries(tags)) {
  if (!customElements.get(name)) customElements.define(name, tag);
}

declare global {
  interface HTMLElementTagNameMap {
    'twin-shop': TwinShop;
    'twin-kanban': TwinKanban;
    'twin-forecast': TwinForecast;
  }
}
