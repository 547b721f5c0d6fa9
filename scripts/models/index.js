/** Writes the scene's default models, and the example vendor's set. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import agv from './agv.js';
import arm from './arm.js';
import bench from './bench.js';
import conveyor from './conveyor.js';
import measuringCell from './example/measuring-cell.js';
import portalMill from './example/portal-mill.js';
import skin from './example/skin.js';
import turningCell from './example/turning-cell.js';
import { glbOf } from './kit/glb.js';
import lathe from './lathe.js';
import lift from './lift.js';
import machiningCentre from './machining-centre.js';
import measuringMachine from './measuring-machine.js';
import operator from './operator.js';
import oven from './oven.js';
import pallet from './pallet.js';
import { gear, housing, shaft } from './parts.js';
import rack from './rack.js';
import rail from './rail.js';
import robot from './robot.js';
import warehouse from './warehouse.js';

const MODELS = {
  'machining-centre': machiningCentre,
  lathe,
  'measuring-machine': measuringMachine,
  oven,
  bench,
  robot,
  arm,
  rail,
  conveyor,
  lift,
  rack,
  warehouse,
  pallet,
  agv,
  'part-housing': housing,
  'part-gear': gear,
  'part-shaft': shaft,
  operator,
  'example/portal-mill': portalMill,
  'example/turning-cell': turningCell,
  'example/measuring-cell': measuringCell,
};

export async function writeModels(folder) {
  mkdirSync(join(folder, 'example'), { recursive: true });
  for (const [name, model] of Object.entries(MODELS))
    writeFileSync(join(folder, `${name}.glb`), await glbOf(model));
  writeFileSync(join(folder, 'example/skin.json'), `${JSON.stringify(skin, null, 2)}\n`);
}
