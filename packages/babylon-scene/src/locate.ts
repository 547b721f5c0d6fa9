import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Actor } from './draw/actor.js';
import type { Spot } from './draw/spot.js';
import type { Floor } from './floor/floor.js';
import { isShown } from './floor/parts.js';
import type { Location, Target } from './location.js';
import type { Sight } from './sight.js';

export function locate(
  floor: Floor,
  sight: Sight,
  { job, machine, operator, agv, node }: Target,
): Location | undefined {
  const located = (spot: Spot, shown: boolean, local = Matrix.Identity()): Location => {
    const onFloor = local
      .multiply(Matrix.RotationY(spot.angle))
      .multiply(Matrix.Translation(spot.x, spot.y, spot.z));
    const world = onFloor.multiply(floor.stage.node.computeWorldMatrix(true));
    const seen = sight.see(onFloor.getTranslation());
    const position = world.getTranslation().asArray();
    return { position, matrix: Array.from(world.m), shown, screen: seen && { x: seen.x, y: seen.y } };
  };
  const ofActor = ({ figure, outfit, pose }: Actor, spot: Spot, present: boolean): Location | undefined => {
    if (node === undefined) return located(spot, present);
    const at = figure.rig.find(node);
    const isWorn = outfit.worn.some(({ piece }) => piece.lineage.includes(node));
    return at < 0 ? undefined : located(spot, present && isWorn, Matrix.FromArray(pose, 16 * at));
  };
  const part = floor.parts.byJob.get(job!);
  const bay = floor.bayOf(machine);
  const person = floor.crew.people[floor.model.operators.findIndex(({ id }) => id === operator)];
  if (part) return located(part.spot, isShown(part));
  if (bay) return ofActor(bay.actor, bay.cell.spot, true);
  const robot = floor.robots.byId.get(operator!);
  if (robot) return ofActor(robot.actor, robot.spot, true);
  const { actor, trip } = floor.fleet.byId.get(agv!) ?? {};
  if (actor && trip) return ofActor(actor, trip.vehicle.spot, trip.vehicle.shown);
  return person && ofActor(person.actor, person.spot, person.present);
}
