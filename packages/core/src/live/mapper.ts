/**
 * Turns a source's messages into the twin's events, and cleans them on the way. It is written once, for every
 * protocol, in a page and in the gateway. It reads no clock: `now` is ours, in milliseconds since 1970.
 */
import { catalogueOf, type Catalogue } from '../model/catalogue.js';
import { InputError, refuse } from '../model/input-error.js';
import type { Model } from '../model/schema.js';
import { toInstant } from '../model/time.js';
import { shown, suggestion } from '../model/wording.js';
import { Zone } from '../model/zone.js';
import type { TwinEvent } from '../twin/events.js';
import { entryOf } from '../twin/state.js';
import { eventFrom, numberIn, ownEvents, saysOf } from './readings.js';
import { paceOf, partsSince } from './counter.js';
import type { Mapping, MappingInput, RuleOf } from './mapping-schema.js';
import type { Message, News } from './message.js';
import { asText, fill, Matcher, parseMapping, valueAt, type Match } from './rules.js';
import { corrected, readStamp, type Skew } from './stamps.js';
import {
  isInTheDark,
  noteStatus,
  setStale,
  settleBy,
  tellChange,
  type Tag,
  type Telling,
  type Watch,
} from './watch.js';

export interface Mapped {
  /** Those that came as events are passed on unchecked, for the twin to judge. */
  events: TwinEvent[];
  /** Why each message that could not be used was left out. */
  faults: string[];
}

/** All that it remembers, as plain data. */
export interface MapperState {
  watches: Watch[];
}

/** Milliseconds: of silence, by default; without a connection; and between ticks. */
const [USUAL_SILENCE, GRACE, TICK] = [600_000, 5000, 5000];
const MOST_TAGS = 1000;

export class Mapper {
  readonly mapping: Mapping;
  private readonly catalogue: Catalogue;
  private readonly matcher: Matcher;
  private readonly zone: Zone | undefined;
  private readonly telling: Telling;
  private readonly silence: number;
  private readonly watches: Map<string, Watch>;
  private readonly paces = new Map<string, ReturnType<typeof paceOf>>();
  private readonly skew: Skew = {};
  private began: number | undefined;
  private lostAt: number | undefined;
  /** The newest time of a tag, when that came, and when the twin last had a tick. */
  private latest: { at: number; cameAt: number; tickedAt: number } | undefined;

  /** Throws an `InputError` for a bad mapping. With none, every payload is an event or a list of them. */
  constructor(
    private readonly model: Model,
    mapping?: MappingInput,
    saved?: MapperState,
  ) {
    const {
      rules,
      infer,
      settle,
      staleAfter,
      timeZone = model.timeZone,
    } = (this.mapping = parseMapping(mapping, model));
    const hasTags = rules.some(({ type }) => type === 'status' || type === 'count' || type === 'heartbeat');
    this.catalogue = catalogueOf(model);
    this.matcher = new Matcher(rules);
    this.zone = timeZone === undefined ? undefined : new Zone(timeZone);
    this.telling = {
      events: [],
      infers: infer ?? !rules.some(({ type }) => type === 'event'),
      settle: 1000 * settle,
    };
    this.silence = (staleAfter === undefined ? (hasTags ? USUAL_SILENCE : 0) : 1000 * staleAfter) || Infinity;
    const kept = structuredClone(saved?.watches ?? []).filter(({ id }) => this.catalogue.machines.has(id));
    this.watches = new Map(kept.map((watch) => [watch.id, watch]));
  }

  take(news: News, now: number): Mapped {
    this.began ??= now;
    const faults = 'malformed' in news ? [news.malformed] : [];
    if ('isConnected' in news) this.noteConnection(news.isConnected, now);
    // Protocols send their tags in any order.
    const messages = 'messages' in news ? news.messages : [];
    for (const message of messages.every(({ at }) => at !== undefined)
      ? messages.toSorted((a, b) => a.at! - b.at!)
      : messages)
      this.read(message, now, faults);
    return { events: this.telling.events.splice(0), faults };
  }

  /** What follows from time passing. Call it about once a second. */
  poll(now: number): TwinEvent[] {
    const { telling, latest, lostAt, silence } = this;
    const began = (this.began ??= now);
    const isCutOff = lostAt !== undefined && now - lostAt >= GRACE;
    // A machine that has never spoken is silent too, if its tags are all that the twin has.
    const speaksForAll = this.mapping.rules.some(
      (rule) => rule.type === 'status' && (rule.machine ?? '{').includes('{'),
    );
    if (telling.infers && speaksForAll && now - began >= silence)
      for (const { id } of this.model.machines) this.watchOf(id, began);
    if (isCutOff && !(telling.infers && this.mapping.rules.length > 0))
      for (const { id } of this.model.machines) this.watchOf(id, lostAt);
    for (const watch of this.watches.values()) {
      settleBy(watch, -Infinity, now, telling);
      if (isCutOff && watch.heardAt <= lostAt) setStale(watch, true, lostAt, telling);
      else if (now - Math.max(watch.heardAt, began) >= this.silenceOf(watch))
        setStale(watch, true, watch.heardAt, telling);
    }
    if (latest && !isCutOff && now - latest.tickedAt >= TICK) {
      latest.tickedAt = now;
      telling.events.push({ type: 'tick', at: toInstant(latest.at + now - latest.cameAt) });
    }
    return telling.events.splice(0);
  }

  save(): MapperState {
    return structuredClone({ watches: [...this.watches.values()] });
  }

  /** A machine that is known by its events alone is as good as its connection. One with tags must be heard again. */
  private noteConnection(isConnected: boolean, now: number): void {
    this.lostAt = isConnected ? undefined : (this.lostAt ?? now);
    if (!isConnected) return;
    for (const watch of this.watches.values())
      if (Object.keys(watch.tags).length === 0 && now - watch.heardAt < this.silence)
        setStale(watch, false, now, this.telling);
  }

  private read(message: Message, now: number, faults: string[]): void {
    const { topic, value, isUnknown } = message;
    if (isUnknown) this.darken(topic, now);
    const fits = ({ rule: { where = {} } }: Match): boolean =>
      Object.entries(where).every(([path, wanted]) => valueAt(value, path) === wanted);
    const matches = this.matcher.matches(topic).filter(fits);
    if (matches.length === 0 && !isUnknown)
      return this.passOn(ownEvents(message, this.mapping.rules.length === 0), now);
    for (const match of matches) {
      try {
        this.apply(match, message, now);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        faults.push(`${topic && `${shown(topic)}: `}${error.problems[0].message}`);
      }
    }
  }

  private passOn(events: readonly TwinEvent[], now: number): void {
    for (const event of events) {
      const machine = (event as { machine?: string } | null)?.machine;
      if (this.catalogue.machines.has(machine!)) this.hear(this.watchOf(machine!, now), now);
      this.telling.events.push(event);
    }
  }

  private apply(match: Match, message: Message, now: number): void {
    const { rule } = match;
    const { value: payload, isStanding = false } = message;
    const value = rule.type === 'event' ? payload : valueAt(payload, rule.path);
    const quality = rule.quality === undefined ? undefined : valueAt(payload, rule.quality);
    const isBad =
      message.isUnknown ||
      value === null ||
      (quality !== undefined && !this.mapping.good.includes(quality as string));
    // A payload need not have every field.
    if (value === undefined && !isBad) return;
    const given = rule.at === undefined ? undefined : valueAt(payload, rule.at);
    const stamp = given === undefined ? message.at : readStamp(given, this.zone);
    const timeBy = (skew: Skew): number =>
      corrected(stamp ?? now, now, isStanding, stamp === undefined ? {} : skew, this.mapping.clock);

    if (rule.type === 'event') {
      const event = isBad ? [] : eventFrom(rule, match, payload, toInstant(timeBy(this.skew)), this.mapping);
      return this.passOn(ownEvents({ ...message, value: event }, true), now);
    }
    if (rule.type === 'reading') {
      const sensor = asText(fill(rule.sensor ?? '{sensor}', match, payload));
      if (!isBad)
        this.telling.events.push({
          type: 'reading',
          at: toInstant(timeBy(this.skew)),
          sensor,
          value: rule.scale * numberIn(value) + rule.offset,
        });
      return;
    }
    const watch = this.watchOf(this.machineOf(fill(rule.machine ?? '{machine}', match, payload)), now);
    const tag = this.tagOf(watch, match, message.topic);
    // A tag says how things stand, so an older word of it has nothing to add. A clock that was set back starts afresh.
    const isOld =
      stamp! < tag.stamp! &&
      tag.stamp! - stamp! < (watch.ahead ?? Infinity) / 2 &&
      this.mapping.clock !== 'receiver';
    if (isOld && !isBad && !tag.isUnknown) return;
    const at = timeBy(watch);
    settleBy(watch, at, now, this.telling);
    watch.isMinded = message.isMinded;
    tag.stamp = stamp;
    tag.isUnknown = isBad;
    if (!isBad) this.note(watch, tag, match, value, payload, at);
    if (rule.type === 'status') noteStatus(watch, at, now, this.telling);
    // A retained value may be all that is left of a machine that fell silent long ago.
    if (!isStanding || !watch.isStale || now - at < this.silenceOf(watch)) this.hear(watch, now);
    if (!isStanding && at > (this.latest?.at ?? -Infinity)) this.latest = { at, cameAt: now, tickedAt: now };
  }

  private note(watch: Watch, tag: Tag, match: Match, value: unknown, payload: unknown, at: number): void {
    const { rule } = match;
    const { events, infers } = this.telling;
    const machine = watch.id;
    if (rule.type === 'status') {
      tag.says = saysOf(rule, value);
      tag.isUnknown = tag.says === 'unknown';
    } else if (rule.type === 'count') {
      const quantity = this.count(watch, tag, rule, Math.round(numberIn(value)), at);
      if (quantity === 0 || !infers) return;
      // A part is proof that the last change of status was no flicker.
      tellChange(watch, this.telling);
      events.push({ type: 'produced', at: toInstant(at), machine, quantity });
    } else if (rule.type === 'signal') {
      const name = asText(fill(rule.name ?? '{name}', match, payload));
      events.push({
        type: 'signals',
        at: toInstant(at),
        machine,
        values: { [name]: rule.scale * numberIn(value) + rule.offset },
      });
    } else if (rule.type === 'job') {
      watch.job = asText(value) || undefined;
    } else if (rule.type === 'product') {
      const product = entryOf(rule.values, asText(value)) ?? asText(value);
      watch.product = this.catalogue.products.has(product) ? product : undefined;
    }
  }

  private count({ id }: Watch, tag: Tag, { mostStep }: RuleOf<'count'>, value: number, at: number): number {
    const counter = (tag.counter ??= { value, at });
    if (!this.paces.has(id)) this.paces.set(id, paceOf(this.model, this.catalogue.machines.get(id)!));
    return partsSince(counter, value, at, mostStep ?? this.paces.get(id)!(at - counter.at));
  }

  private silenceOf({ isMinded }: Watch): number {
    return isMinded && this.mapping.staleAfter === undefined ? Infinity : this.silence;
  }

  private hear(watch: Watch, now: number): void {
    watch.heardAt = now;
    setStale(watch, isInTheDark(watch), now, this.telling);
  }

  /** For all tags at or under a topic. */
  private darken(topic: string, now: number): void {
    for (const watch of this.watches.values()) {
      const under = Object.values(watch.tags).filter(
        (tag) => !topic || tag.topic === topic || tag.topic.startsWith(`${topic}/`),
      );
      if (under.length === 0) continue;
      settleBy(watch, -Infinity, now, this.telling);
      for (const tag of under) tag.isUnknown = true;
      if (isInTheDark(watch)) setStale(watch, true, now, this.telling);
    }
  }

  private machineOf(given: unknown): string {
    const { machines } = this.catalogue;
    if (given === undefined) refuse('message', '', 'it does not say which machine it is of.');
    const id = entryOf(this.mapping.machines, asText(given)) ?? asText(given);
    if (machines.has(id)) return id;
    refuse(
      'message',
      '',
      `${shown(id)} is not a machine. ${suggestion(id, [...machines.keys()])} Or name it in the mapping's "machines".`,
    );
  }

  private watchOf(id: string, heardAt: number): Watch {
    if (!this.watches.has(id)) this.watches.set(id, { id, tags: {}, heardAt });
    return this.watches.get(id)!;
  }

  /** The key holds what the rule reads, so a stored tag is found again after other rules have been edited. */
  private tagOf({ tags }: Watch, { rule }: Match, topic: string): Tag {
    const key = `${rule.type} ${'path' in rule ? (rule.path ?? '') : ''} ${rule.where ? JSON.stringify(rule.where) : ''} ${topic}`;
    if (tags[key]) return tags[key];
    if (Object.keys(tags).length === MOST_TAGS)
      refuse('message', '', `its machine is past the limit of ${MOST_TAGS} tags.`);
    const isMain =
      rule.type === 'status' &&
      Object.values(rule.values).some((says) => says === 'working' || says === 'idle');
    return (tags[key] = { topic, isMain });
  }
}
