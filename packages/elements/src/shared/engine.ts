/** The simulator, which tags load only when they need it. That also keeps it out of the task that evaluates them. */
export { simulatedFeed } from '@shoptwin/core/feeds/simulated-feed.js';
export { parseOptions } from '@shoptwin/core/forecast/options.js';
export { forecastChecked } from '@shoptwin/core/workers/forecast.js';
export { setWorkerUrl } from '@shoptwin/core/workers/pool.js';
