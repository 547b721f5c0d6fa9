/** An element that lies exactly over a host's canvas. */
export class Cover {
  private readonly element = document.createElement('div');
  readonly root = this.element.attachShadow({ mode: 'open' });
  private readonly place = { left: 0, top: 0 };
  private written = '';
  private readonly listening = new AbortController();

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.element.className = 'shoptwin-labels';
    Object.assign(this.element.style, {
      position: 'absolute',
      left: 0,
      top: 0,
      margin: 0,
      pointerEvents: 'none',
    });
    // A host that draws on demand has no frame for a scroll.
    const options = { capture: true, passive: true, signal: this.listening.signal };
    for (const root of new Set([document, canvas.getRootNode()]))
      root.addEventListener('scroll', () => this.fit(), options);
  }

  /**
   * A canvas can move with no event, so this is for every frame. It writes only what has changed. It goes by the
   * layout and not by the screen, since whatever transforms the canvas's parent does the same to the cover.
   */
  fit(): void {
    const { canvas, element, place } = this;
    if (element.parentNode !== canvas.parentNode) canvas.after(element);
    const { position, zIndex, transform, transformOrigin } = getComputedStyle(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    const [wanted, now] = [cornerOf(canvas), cornerOf(element)];

    // A box that is not positioned neither scrolls nor clips the cover, though it does the canvas.
    const insets = { top: 0, right: 0, bottom: 0, left: 0 };
    const isInFlow = position !== 'absolute' && position !== 'fixed';
    for (const box of isInFlow ? clippersOf(canvas, element.offsetParent) : []) {
      const { left, top } = cornerOf(box);
      wanted.left -= box.scrollLeft;
      wanted.top -= box.scrollTop;
      insets.top = Math.max(insets.top, top - wanted.top);
      insets.right = Math.max(insets.right, wanted.left + width - left - box.clientWidth);
      insets.bottom = Math.max(insets.bottom, wanted.top + height - top - box.clientHeight);
      insets.left = Math.max(insets.left, left - wanted.left);
    }
    // Offsets are rounded, and all 0 for what is hidden.
    for (const key of ['left', 'top'] as const)
      if (width > 0 && Math.abs(wanted[key] - now[key]) > 1) place[key] += wanted[key] - now[key];

    const style = {
      ...{ position: position === 'fixed' ? position : 'absolute', zIndex, transform, transformOrigin },
      ...{ left: `${place.left}px`, top: `${place.top}px`, width: `${width}px`, height: `${height}px` },
      clipPath: `inset(${Object.values(insets).join('px ')}px)`,
    };
    const text = Object.values(style).join();
    if (text !== this.written) Object.assign(element.style, style);
    this.written = text;
  }

  dispose(): void {
    this.listening.abort();
    this.element.remove();
  }
}

/** Of the inside of its border, on the page as it would be with nothing scrolled or transformed. */
function cornerOf(element: HTMLElement): { left: number; top: number } {
  const corner = { left: 0, top: 0 };
  for (let at: HTMLElement | null = element; at; at = at.offsetParent as HTMLElement | null) {
    corner.left += at.offsetLeft + at.clientLeft;
    corner.top += at.offsetTop + at.clientTop;
  }
  return corner;
}

/** The boxes around an element that clip it, from the inside out, and short of `limit`. */
function clippersOf(element: HTMLElement, limit: Element | null): HTMLElement[] {
  const parent = element.parentElement ?? ((element.parentNode as ShadowRoot | null)?.host as HTMLElement);
  if (!parent || parent === limit || parent === document.body) return [];
  return [...(getComputedStyle(parent).overflow === 'visible' ? [] : [parent]), ...clippersOf(parent, limit)];
}
