/** All of `<twin-scene>` that needs Babylon: a scene of its own, a camera, and frames on demand. */
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Subscription } from 'rxjs';
import { AttachedTwin } from '../attached-twin.js';
import type { Floor } from '../floor/floor.js';
import type { Appearance, AttachOptions } from '../options.js';
import type { SharedShop } from '../shop.js';
import { gesturesOn } from './gestures.js';
import { framing, LENS, Orbit, STRAIGHT_DOWN, type Stance } from './orbit.js';
import { join, leave, request, type Client } from './shared-engine.js';

export type View = 'overview' | 'top' | 'follow';

export interface Listener {
  onReady(): void;
  onFailure(error: Error): void;
  /** The user has dragged the camera away from its job. */
  onLetGo(): void;
}

const OVERVIEW = { turn: -0.24, tilt: 0.66 };
const CLOSE_UP = { tilt: 0.55, distance: 19 };
const MOST_PIXEL_RATIO = 2;
const MOST_PIXELS = 4096;

/** The canvas is shared, so input is taken from the element instead. */
class InputlessScene extends Scene {
  override attachControl(): void {}
}

export class Viewer implements Client {
  readonly copy = document.createElement('canvas');
  twin: AttachedTwin | undefined;
  private readonly size = { width: 0, height: 0 };
  private readonly orbit = new Orbit();
  private readonly connection: Subscription;
  private readonly pins = new Map<Node, { machine: string; unpin?: () => void }>();
  private scene: Scene | undefined;
  private view: View = 'overview';
  private followed: string | undefined;
  /** Whether the user has moved the camera since the view was set. If not, it keeps the floor in frame. */
  private moved = false;
  private framed: { floor: Floor; aspect: number } | undefined;
  private intersects = false;
  private isReady = false;

  /** Throws if there is no WebGL. `element` is in a shadow root. */
  constructor(
    private readonly element: HTMLElement,
    private readonly shop: SharedShop,
    private readonly options: AttachOptions,
    private readonly listener: Listener,
  ) {
    join(this);
    element.prepend(this.copy);
    this.connection = gesturesOn(element, this.orbit, () => this.view === 'top').subscribe((gesture) => {
      this.moved = true;
      if (gesture === 'pan' && this.view === 'follow') {
        this.view = 'overview';
        listener.onLetGo();
      }
      request(this);
    });
    const resizes = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this.size, { width: contentRect.width, height: contentRect.height });
      request(this);
    });
    const sightings = new IntersectionObserver((entries) => {
      this.intersects = entries.at(-1)!.isIntersecting;
      request(this);
    });
    for (const observer of [resizes, sightings]) {
      observer.observe(element);
      this.connection.add(() => observer.disconnect());
    }
  }

  /** Its first full frame is drawn wherever it is on the page, so that nobody scrolls to an empty box. */
  get inView(): boolean {
    return (this.intersects || !this.isReady) && this.size.width >= 1 && this.size.height >= 1;
  }

  get pixels(): Client['pixels'] {
    const { width, height } = this.size;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO, MOST_PIXELS / Math.max(width, height));
    return { width: Math.ceil(ratio * width), height: Math.ceil(ratio * height) };
  }

  set(changes: Appearance): void {
    Object.assign(this.options, changes);
    this.twin?.set(changes);
  }

  /** Goes to a view, even the one that it is in. `job` is the one to follow. */
  look(view: View, job?: string): void {
    [this.view, this.followed, this.moved] = [view, job, false];
    if (this.framed) this.orbit.flyTo(view === 'follow' && job ? CLOSE_UP : this.framing(this.framed));
    request(this);
  }

  /** Brings a machine into the middle of the picture, if it is out of view. */
  reveal(machine: string): void {
    const spot = this.twin?.floor?.bayOf(machine)?.label;
    if (!spot || this.twin!.locate({ machine })?.screen) return;
    this.moved = true;
    this.orbit.flyTo({ x: spot.x, z: spot.z });
    request(this);
  }

  pin(machine: string, content: Node): () => void {
    this.pins.set(content, { machine, unpin: this.twin?.pin(machine, content) });
    return () => {
      this.pins.get(content)?.unpin?.();
      this.pins.delete(content);
    };
  }

  dispose(): void {
    this.connection.unsubscribe();
    leave(this);
    this.copy.remove();
  }

  use(engine: Engine | undefined): void {
    this.scene?.dispose();
    this.scene = this.twin = undefined;
    if (!engine) return;
    const scene = (this.scene = new InputlessScene(engine));
    scene.useRightHandedSystem = true;
    scene.clearColor.set(0, 0, 0, 0);
    const camera = Object.assign(new TargetCamera('camera', Vector3.Zero(), scene), { fov: LENS });
    const onChange = (): void => request(this);
    this.twin = new AttachedTwin(
      scene,
      this.shop,
      { ...this.options, onChange },
      { element: this.element, size: this.size },
    );
    this.isReady = false;
    const onReady = (): void => {
      this.isReady = true;
      this.listener.onReady();
    };
    // A scene that is let go of has not failed.
    this.twin.ready.then(onReady, (error: Error) => this.scene === scene && this.listener.onFailure(error));
    for (const [content, pin] of this.pins) pin.unpin = this.twin.pin(pin.machine, content);
    // After the twin's own observer, which moves the job that is followed.
    scene.onBeforeRenderObservable.add(() => this.moveCamera(camera));
  }

  render(): void {
    this.scene?.render();
  }

  private framing({ floor, aspect }: NonNullable<Viewer['framed']>): Stance {
    const { turn, tilt } = this.view === 'top' ? { turn: 0, tilt: STRAIGHT_DOWN } : OVERVIEW;
    return framing(floor.layout.works, turn, tilt, aspect);
  }

  private moveCamera(camera: TargetCamera): void {
    const { orbit, size, framed } = this;
    const floor = this.twin?.floor;
    if (!floor) return;
    const aspect = size.width / size.height;
    const part = this.view === 'follow' ? floor.parts.byJob.get(this.followed!) : undefined;
    if (floor !== framed?.floor || aspect !== framed.aspect) {
      this.framed = { floor, aspect };
      orbit.ground = floor.layout.ground;
      if (!this.moved) orbit.aim({ ...this.framing(this.framed), ...(part && CLOSE_UP) });
    }
    if (part) orbit.aim({ x: part.spot.x, y: 1, z: part.spot.z });
    if (orbit.advance(performance.now())) request(this);

    const { eye, now } = orbit;
    const { width, depth } = floor.layout.ground;
    camera.position.set(eye.x, eye.y, eye.z);
    // Set as angles, which unlike a target say which way is up when it looks straight down.
    camera.rotation.set(-now.tilt, now.turn, 0);
    [camera.minZ, camera.maxZ] = [now.distance / 12, 2 * (now.distance + width + depth)];
  }
}
