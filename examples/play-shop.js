/** Prints the events of the example shop as they happen, one to a line. Its argument is times real time; 600 by default. */
import { readFileSync } from 'node:fs';
import { simulatedFeed } from 'shoptwin';

const model = JSON.parse(readFileSync(new URL('shop.json', import.meta.url), 'utf8'));
const state = { at: new Date().toISOString(), jobs: [] };
let count = 0;

simulatedFeed(model, { state, speed: Number(process.argv[2] ?? 600) }).subscribe((events) => {
  for (const event of events) console.log(JSON.stringify({ ...event, id: `${state.at} ${count++}` }));
});
