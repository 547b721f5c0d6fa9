/** DEVStone and the example cell, beside simjs on the example shop; and the time to load a large model. */
import { readFileSync } from 'node:fs';
import { forecast, openVdevs } from 'shoptwin';
import { race, round } from './race.js';
import { example } from './shops.js';
import { runSimjs } from './simjs.js';

const devstone = readFileSync('examples/devstone.vdevs', 'utf8');
/** The same, with a number on every wire and a count in every block. */
const withData = devstone
  .replace(
    /^( +)(in|out) (.*)/gm,
    (_, indent, way, names) => `${indent}${way} ${names.replace(/\w+/g, '$& with $&_: number')}`,
  )
  .replace('state Active { emit o;', 'var n = 0\nstate Active { n = n + 1; emit o(i_);')
  .replace('Send { emit o;', 'Send { emit o(1);')
  .replace(/ -> (?![A-Z])/g, ' => ');

/** Each with the model's seconds in one timed stretch. */
const MODELS = {
  'DEVStone HI': [devstone, { kind: 'HI' }, 20],
  'DEVStone HO': [devstone, { kind: 'HO' }, 20],
  'HI with data': [withData, { kind: 'HI' }, 20],
  'Example cell': [readFileSync('examples/cell.vdevs', 'utf8'), {}, 3e7],
};

export async function vdevsModels() {
  const peer = { horizon: 240, replications: 150 };
  const peerEvents = (await forecast(example, { ...peer, workers: 0 })).events;
  const rows = {};
  for (const [name, [source, parameters, stretch]] of Object.entries(MODELS)) {
    const run = await openVdevs(source, { parameters });
    let transitions;
    const play = async () => {
      const before = run.status.transitions;
      await run.play({ until: run.status.time + stretch });
      transitions = run.status.transitions - before;
    };
    const [time, theirs, load] = await race([
      play,
      (seed) => runSimjs(example, { ...peer, seed }),
      async () => (await openVdevs(source, { parameters })).close(),
    ]);
    run.close();
    rows[name] = {
      'M transitions/s': round(transitions / time / 1e6, 1),
      'for each simjs event': round(transitions / time / (peerEvents / theirs), 1),
      'load, ms': round(1000 * load),
    };
  }
  console.table(rows);
}
