import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Model } from '@shoptwin/core';
import { InputError } from '@shoptwin/core/model/input-error.js';
import { distinctUntilChanged, EMPTY, map, Subscription, switchMap, tap } from 'rxjs';
import { clicksOn } from './clicks.js';
import { Stage } from './draw/stage.js';
import { Sun } from './draw/sun.js';
import { Floor, type Emphasis } from './floor/floor.js';
import { misplaced } from './floor/misplaced.js';
import { outlookOf, type Outlook } from './floor/outlook.js';
import { Cover } from './labels/cover.js';
import { Labels } from './labels/labels.js';
import { locate } from './locate.js';
import type { Location, Target } from './location.js';
import { parseAppearance, parseOptions, type Appearance, type AttachOptions } from './options.js';
import { FLOORS } from './palette.js';
import { pick } from './pick.js';
import { shownBy, type Selection, type SharedShop, type Shop, type Shown } from './shop.js';
import { Sight } from './sight.js';
import { castOf } from './skin/cast.js';

/** Where the picture is shown, if that is not the engine's canvas. `element` is in a shadow root, and takes the labels. */
export interface Surface {
  element: HTMLElement;
  size: { width: number; height: number };
}

/** What the next frame has to catch up on, from the least to the most. */
const DEBTS = [undefined, 'motion', 'picture', 'state', 'jump'] as const;
type Debt = (typeof DEBTS)[number];

/** A shop in a Babylon scene. */
export class AttachedTwin {
  /** The parent of all that it adds. Move, turn or scale it to place the shop. */
  readonly root: TransformNode;
  /** Resolves after the first frame that shows all of it. It rejects if the built-in models cannot be loaded, or it is detached first. */
  readonly ready: Promise<void>;
  /** @internal */
  floor: Floor | undefined;

  private readonly options: AttachOptions;
  private readonly connection = new Subscription();
  private readonly sight = new Sight();
  private readonly canvas: HTMLCanvasElement | null;
  private readonly cover: Cover | undefined;
  private readonly labels: Labels | undefined;
  private shown: Shown = {};
  private outlook: Outlook | undefined;
  private sun: Sun | undefined;
  private stopLoading: (() => void) | undefined;
  private owed: Debt;
  private labelsOwed = false;
  private emphasised: Emphasis | undefined;
  private announcing: ReturnType<typeof setTimeout> | undefined;
  private settle!: { resolve(): void; reject(error: Error): void };

  /** @internal */
  constructor(
    private readonly scene: Scene,
    private readonly shop: Shop,
    options: AttachOptions,
    private readonly surface?: Surface,
  ) {
    this.options = parseOptions(options);
    const shown$ = shownBy(shop);
    this.ready = new Promise((resolve, reject) => (this.settle = { resolve, reject }));
    // The failure also goes to onError, so a host need not wait for this.
    this.ready.catch(() => undefined);
    this.root = new TransformNode('shoptwin', scene);
    this.outlook = options.forecast ? outlookOf(options.forecast) : undefined;
    const canvas = scene.getEngine().getRenderingCanvas();
    this.canvas = !surface && canvas instanceof HTMLCanvasElement ? canvas : null;
    this.cover = this.canvas ? new Cover(this.canvas) : undefined;
    const labelled = surface?.element ?? this.cover?.root;
    this.labels = labelled && new Labels(labelled);
    this.listen();

    const changes = shown$.pipe(
      tap((shown) => this.show(shown)),
      map(({ twin }) => twin),
      distinctUntilChanged(),
      switchMap((twin) => twin?.change$ ?? EMPTY),
    );
    this.connection.add(changes.subscribe(() => this.owe('state')));
  }

  /** The floor's size and middle in metres, before `root` moves it; undefined until the models have loaded. */
  get bounds(): { center: [number, number, number]; width: number; depth: number } | undefined {
    if (!this.floor) return undefined;
    const { x, z, width, depth } = this.floor.layout.ground;
    return { center: [x, 0, z * this.floor.stage.node.scaling.z], width, depth };
  }

  /** Changes the options that are given. The old skin stays on show until the new one has loaded. */
  set(changes: Appearance): void {
    const { skin, forecast } = this.options;
    Object.assign(this.options, parseAppearance(changes));
    if (this.options.forecast !== forecast)
      this.outlook = this.options.forecast ? outlookOf(this.options.forecast) : undefined;
    if (this.options.skin !== skin && this.shown.twin) void this.dress(this.shown.twin.model);
    this.owe('picture');
  }

  /** Picks a job or a machine, in every view of a `<twin-shop>`. */
  select(selected: Selection): void {
    if ('select' in this.shop) (this.shop as SharedShop).select(selected);
    else this.show({ ...this.shown, selected });
  }

  /** Where something was last drawn; undefined if there is no such thing. */
  locate(target: Target): Location | undefined {
    return this.floor && this.owed !== 'jump' ? locate(this.floor, this.sight, target) : undefined;
  }

  /** Keeps HTML above a machine. Returns what takes it away. */
  pin(machine: string, content: Node): () => void {
    const unpin = this.labels?.pin(machine, content);
    this.owe('picture');
    return () => unpin?.();
  }

  /** Takes everything of its own out of the scene and the page. */
  detach(): void {
    this.connection.unsubscribe();
    this.stopLoading?.();
    this.floor?.stage.dispose();
    this.root.dispose(true);
    this.labels?.layer.remove();
    this.cover?.dispose();
    [this.floor, this.sun, this.shown] = [undefined, undefined, {}];
    this.settle.reject(new DOMException('The twin was detached before it was ready.', 'AbortError'));
    this.announce();
  }

  private listen(): void {
    const { scene, connection } = this;
    const observers = [
      scene.onBeforeRenderObservable.add(() => this.beforeFrame()),
      scene.onAfterRenderObservable.add(() => this.afterFrame()),
      scene.onDisposeObservable.add(() => this.detach()),
      // Babylon does not restore every kind of texture.
      scene.getEngine().onContextRestoredObservable.add(() => void this.dress(this.shown.twin?.model)),
    ];
    connection.add(() => observers.forEach((observer) => observer.remove()));
    const target = this.surface?.element ?? this.canvas;
    if (!target) return;
    const picks = clicksOn(target).subscribe(({ x, y }) => {
      if (!this.floor) return;
      const selected = this.labels?.at(x, y) ?? pick(this.floor, this.sight, x, y);
      this.select(selected);
      this.options.onSelect?.(selected);
    });
    connection.add(picks);
  }

  private show(shown: Shown): void {
    const before = this.shown;
    const model = (this.shown = shown).twin?.model;
    if (model !== before.twin?.model) void this.dress(model);
    if (shown.twin !== before.twin) this.owe('jump');
    if (shown.playback !== before.playback) this.owe('state');
    if (shown.selected !== before.selected) this.owe('picture');
  }

  private async dress(model: Model | undefined): Promise<void> {
    this.stopLoading?.();
    if (!model) return this.replace(undefined);
    const { skin, assetsUrl, onError = console.error } = this.options;
    const controller = new AbortController();
    const { signal } = controller;
    const stage = new Stage(this.scene, this.root);
    const told = new Set<string>();
    const report = (error: Error): void => {
      if (!signal.aborted && told.size < told.add(error.message).size) onError(error);
    };
    const abort = (): void => {
      controller.abort();
      stage.dispose();
    };
    this.stopLoading = abort;
    try {
      const cast = await castOf(model, skin || undefined, { stage, assetsUrl, signal, report });
      signal.throwIfAborted();
      const floor = new Floor(model, cast, stage);
      const problems = misplaced(model, floor.layout);
      if (problems.length > 0) report(new InputError("machines' positions", problems));
      // The host's onError may have detached it.
      signal.throwIfAborted();
      this.stopLoading = undefined;
      this.replace(floor);
    } catch (error) {
      if (signal.aborted) return;
      report(error as Error);
      this.settle.reject(error as Error);
      abort();
    }
  }

  private replace(floor: Floor | undefined): void {
    this.floor?.stage.dispose();
    this.floor = floor;
    const isSunny = floor?.stage.isSeen && (this.options.sun ?? Sun.isNeededIn(this.scene));
    this.sun = floor && isSunny ? new Sun(floor.stage, floor.layout.ground) : undefined;
    this.owe('jump');
  }

  private owe(debt: Debt): void {
    if (DEBTS.indexOf(debt) > DEBTS.indexOf(this.owed)) this.owed = debt;
    if (debt === 'picture' || debt === 'jump') this.emphasised = undefined;
    this.announce();
  }

  /** A host may well draw in its `onChange`, so that is never called from within a frame or the constructor. */
  private announce(): void {
    const { onChange } = this.options;
    if (!onChange || this.surface) return onChange?.();
    this.announcing ??= setTimeout(() => {
      this.announcing = undefined;
      if (!this.scene.isDisposed) onChange();
    });
  }

  private get emphasis(): Emphasis {
    const { theme = 'light', floor = true } = this.options;
    const ground = floor ? (this.floor?.cast.floor ?? FLOORS[theme]) : undefined;
    return (this.emphasised ??= { selected: this.shown.selected ?? {}, outlook: this.outlook, ground });
  }

  private beforeFrame(): void {
    const { floor, owed } = this;
    const { twin, selected, playback, simulated = false } = this.shown;
    if (!owed) return;
    // Of all the labels, only those of the picked job, AGVs and roaming machines move by themselves.
    this.labelsOwed = owed !== 'motion' || selected?.job !== undefined;
    // The floor of an earlier model stands still until its successor has loaded.
    if (!floor || floor.model !== twin?.model) return;
    const now = performance.now();
    this.owed = undefined;
    if (owed === 'state' || owed === 'jump')
      floor.take(twin, now, { jump: owed === 'jump', held: simulated || playback !== undefined });
    if (floor.takeStaleShadows()) this.sun?.cast();
    if (floor.draw(now, this.emphasis)) this.owe('motion');
    this.labelsOwed ||= floor.fleet.hasMoved || floor.roaming.size > 0;
  }

  private afterFrame(): void {
    const { floor, canvas, labels, options } = this;
    const drawn = floor?.bays[0].station ? floor : undefined;
    this.cover?.fit();
    const { width, height } = this.surface?.size ?? {
      width: canvas?.clientWidth ?? 0,
      height: canvas?.clientHeight ?? 0,
    };
    const hasMoved = drawn !== undefined && this.sight.look(drawn.stage, width, height);
    if (labels && (hasMoved || this.labelsOwed)) {
      if (!this.surface) labels.layer.style.colorScheme = options.theme ?? 'light';
      labels.show(drawn, this.sight, options.labels === false ? undefined : this.emphasis);
    }
    this.labelsOwed = false;
    if (!drawn) return;
    if (drawn.stage.wasWhole() && !this.sun?.isOwed) this.settle.resolve();
    else this.announce();
  }
}
