/** Makes a run's calls to its real devices, and keeps what they say until the run takes it. */
import { refuse } from '../../model/input-error.js';
import { shown } from '../../model/wording.js';
import type { OpenOptions } from '../options.js';
import type { DeviceMode } from '../runtime/devices.js';
import type { News, Report } from '../session.js';
import { command, registeredDevices, type Command, type DeviceHandler } from './device.js';
import { DeviceSocket } from './socket.js';

export class Exchange {
  readonly modes: Record<string, DeviceMode>;
  /** Is called whenever a reply comes. */
  onReply = (): void => {};
  private readonly handlers = new Map<string, DeviceHandler>();
  private readonly sockets = new Map<string, DeviceSocket>();
  private readonly closed = new AbortController();
  private readonly replies: News['replies'] = [];
  /** The latest for each block. */
  private readonly axes = new Map<string, News['axes'][number]['values']>();

  constructor(devices: NonNullable<OpenOptions['devices']>) {
    const entries = Object.entries(devices).map(([name, given]) => ({
      name,
      url: undefined,
      ...(typeof given === 'string' ? { mode: given } : given),
    }));
    this.modes = Object.fromEntries(entries.map(({ name, mode }) => [name, mode]));
    for (const { name, mode, url } of entries)
      if (mode !== 'simulated') this.handlers.set(name, this.handlerOf(name, url));
  }

  get isLive(): boolean {
    return Object.values(this.modes).includes('live');
  }

  get hasReplies(): boolean {
    return this.replies.length > 0;
  }

  make(calls: Report['calls']): void {
    const { signal } = this.closed;
    for (const { timeout, ...call } of signal.aborted ? [] : calls) {
      const { device, block } = call;
      const onAxes: Command['onAxes'] = (values) =>
        this.axes.set(block, { ...this.axes.get(block), ...values });
      void command(
        this.handlers.get(device)!,
        { ...call, mode: this.modes[device] as Command['mode'], signal, onAxes },
        timeout,
      ).then((reply) => {
        this.replies.push({ call, reply });
        this.onReply();
      });
    }
  }

  takeNews(): News {
    const axes = Array.from(this.axes, ([block, values]) => ({ block, values }));
    this.axes.clear();
    return { replies: this.replies.splice(0), axes };
  }

  /** Cancels the calls that are under way. */
  close(): void {
    this.closed.abort();
    for (const socket of this.sockets.values()) socket.close();
  }

  private handlerOf(name: string, url: string | undefined): DeviceHandler {
    if (url === undefined)
      return (
        registeredDevices.get(name) ??
        refuse(
          'options',
          `devices.${name}`,
          `${shown(name)} has no "url". Give one, or call registerDevice() first.`,
        )
      );
    if (!this.sockets.has(url)) this.sockets.set(url, new DeviceSocket(url));
    return (given) => this.sockets.get(url)!.call(given);
  }
}
