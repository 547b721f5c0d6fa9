/** An element that lies exactly over a host's canvas. */
export class Cover {
  private readonly element = document.createElement('div');
  readonly root = this.element.attachShadow({ mode: 'open' });
  private readonly offset = { left: 0, top: 0, width: 0, height: 0 };

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.element.className = 'shoptwin-labels';
    Object.assign(this.element.style, {
      position: 'absolute',
      left: 0,
      top: 0,
      width: 0,
      height: 0,
      margin: 0,
      pointerEvents: 'none',
    });
  }

  /** A canvas can move with no event, so this is for every frame. It writes only what has changed. */
  fit(): void {
    const { canvas, element, offset } = this;
    if (element.parentNode !== canvas.parentNode) canvas.after(element);
    const [wanted, now] = [canvas.getBoundingClientRect(), element.getBoundingClientRect()];
    for (const key of ['left', 'top', 'width', 'height'] as const) {
      const gap = wanted[key] - now[key];
      if (Math.abs(gap) > 0.5 && wanted.width > 0) element.style[key] = `${(offset[key] += gap)}px`;
    }
  }

  dispose(): void {
    this.element.remove();
  }
}
