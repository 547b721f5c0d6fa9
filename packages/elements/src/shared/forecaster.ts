/** What tags need to forecast. They load it on demand, which keeps it out of the task that evaluates them. */
export { parseOptions } from '@shoptwin/core/forecast/options.js';
export { forecastChecked } from '@shoptwin/core/workers/forecast.js';
export { setWorkerUrl } from '@shoptwin/core/workers/pool.js';
