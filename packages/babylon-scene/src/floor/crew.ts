import type { Model } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import type { Member } from '@shoptwin/core/twin/crew.js';
import type { Clock } from '../clock.js';
import { Actor } from '../draw/actor.js';
import type { Figure } from '../draw/figure.js';
import { within, type Spot } from '../draw/spot.js';
import type { Bay } from './bay.js';
import type { Path } from './path.js';
import { showingTime, type Ways } from './ways.js';

/** Metres between people at one machine, and from a machine to those who are waiting for work. */
const ELBOW_ROOM = 0.7;
const STAND_BACK = 0.35;

export interface Person {
  readonly actor: Actor;
  readonly spot: Spot;
  /** The machine that they tend, or last did. */
  bay: Bay;
  place: Spot;
  present: boolean;
  working: boolean;
  walk: { path: Path; began: number; takes: number } | undefined;
}

/** The operators, in the model's order. */
export class Crew {
  readonly people: Person[];

  constructor(
    private readonly model: Model,
    figure: Figure,
    private readonly bays: readonly Bay[],
    private readonly ways: Ways,
    private readonly clock: Clock,
  ) {
    this.people = model.operators.map(({ skills }, o) => {
      const theirs = bays.filter(({ spec }) => skills.includes(spec.operator?.skill ?? ''));
      const bay = theirs[o % theirs.length] ?? bays[0];
      const place = bay.operator;
      return {
        actor: new Actor(figure, o),
        spot: { ...place },
        bay,
        place,
        present: false,
        working: false,
        walk: undefined,
      };
    });
  }

  take(members: readonly Member[], jump: boolean): void {
    const { machineRows } = catalogueOf(this.model);
    const crowds = new Map<Bay, number>();
    const indices = [...members.keys()].sort(
      (a, b) => +(members[b].status === 'working') - +(members[a].status === 'working'),
    );
    for (const o of indices) {
      const [{ status, machine }, person] = [members[o], this.people[o]];
      const { bay: from, place: before, present: wasPresent } = person;
      person.working = status === 'working';
      person.present = !members[o].spec.rail && (person.working || status === 'on-shift');
      if (!person.present) continue;
      const bay = (person.bay = this.bays[machineRows.get(machine!) ?? -1] ?? from);
      const others = crowds.get(bay) ?? 0;
      crowds.set(bay, others + 1);
      const aside = { x: -ELBOW_ROOM * others, y: 0, z: person.working ? 0 : -STAND_BACK };
      const place = (person.place = within(bay.operator, aside, person.working ? 0 : Math.PI * 0.8));
      if (jump || !wasPresent) {
        person.walk = undefined;
      } else if (place.x !== before.x || place.z !== before.z) {
        const path = this.ways.onward(person.spot, this.pathOf(person), from.cell, bay.cell, place, 0);
        person.walk = { path, began: this.clock.now, takes: 1.5 * showingTime(path.length) };
      }
    }
  }

  /** Returns whether anyone will move on with no new state. */
  draw(): boolean {
    const { clock } = this;
    let restless = false;
    for (const person of this.people) {
      if (!person.present) continue;
      const { actor, spot, walk } = person;
      const isWalking = walk !== undefined && this.pathOf(person) !== undefined;
      if (isWalking) walk.path.place((clock.now - walk.began) / walk.takes, spot);
      else Object.assign(spot, person.place);
      actor.become(isWalking ? 'walking' : person.working ? 'working' : 'idle', clock, walk !== undefined);
      restless = actor.draw(spot, clock) || isWalking || restless;
    }
    return restless;
  }

  /** Undefined once they have arrived. */
  private pathOf({ walk }: Person): Path | undefined {
    return walk && this.clock.now < walk.began + walk.takes ? walk.path : undefined;
  }
}
