/** Registers every tag. Loading it twice is harmless. */
import { TwinFit } from './fit/twin-fit.js';
import { TwinForecast } from './forecast/twin-forecast.js';
import { TwinGantt } from './gantt/twin-gantt.js';
import { TwinKanban } from './kanban/twin-kanban.js';
import { TwinScene } from './scene/twin-scene.js';
import { TwinPlanner } from './planner/twin-planner.js';
import { TwinPlayback } from './playback/twin-playback.js';
import { TwinShop } from './shop/twin-shop.js';
import { TwinVdevs } from './vdevs/twin-vdevs.js';
import { TwinWhatIf } from './what-if/twin-what-if.js';

export { registerRule } from '@shoptwin/core/model/rules.js';
export type { EstimatedFit, Position, Selection, TwinEventMap } from './shared/events.js';
export type { Shown } from './shared/source.js';
export {
  TwinFit,
  TwinForecast,
  TwinGantt,
  TwinKanban,
  TwinPlanner,
  TwinPlayback,
  TwinScene,
  TwinShop,
  TwinVdevs,
  TwinWhatIf,
};

// The shop and the workbench come first, so that they are there to answer when the tags inside look for a shop.
const tags = {
  'twin-shop': TwinShop,
  'twin-vdevs': TwinVdevs,
  'twin-kanban': TwinKanban,
  'twin-forecast': TwinForecast,
  'twin-gantt': TwinGantt,
  'twin-what-if': TwinWhatIf,
  'twin-scene': TwinScene,
  'twin-playback': TwinPlayback,
  'twin-fit': TwinFit,
  'twin-planner': TwinPlanner,
};

for (const [name, tag] of Object.entries(tags)) {
  if (!customElements.get(name)) customElements.define(name, tag);
}

declare global {
  interface HTMLElementTagNameMap {
    'twin-shop': TwinShop;
    'twin-kanban': TwinKanban;
    'twin-forecast': TwinForecast;
    'twin-gantt': TwinGantt;
    'twin-what-if': TwinWhatIf;
    'twin-scene': TwinScene;
    'twin-playback': TwinPlayback;
    'twin-fit': TwinFit;
    'twin-planner': TwinPlanner;
    'twin-vdevs': TwinVdevs;
  }
}
