/** Evens out the rows of a grid of cards, so that eight are laid four and four rather than seven and one. */
export class EvenColumns {
  private grid: HTMLElement | undefined;
  private width = 0;
  private cards = 0;
  private readonly resizes = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width !== this.width) this.schedule();
    this.width = contentRect.width;
  });

  readonly attach = (grid: Element | undefined): void => {
    this.resizes.disconnect();
    [this.grid, this.width] = [grid as HTMLElement | undefined, 0];
    if (grid) this.resizes.observe(grid);
  };

  /** 0 leaves the grid as its styles have it. */
  fit(cards: number): void {
    if (cards !== this.cards) this.schedule();
    this.cards = cards;
  }

  /** A resize observer may not resize what it observes, so this waits for a frame. */
  private schedule(): void {
    requestAnimationFrame(() => {
      const { grid, cards } = this;
      if (!grid) return;
      grid.style.removeProperty('grid-template-columns');
      const most = getComputedStyle(grid).gridTemplateColumns.split(' ').length;
      if (cards <= most || grid.clientWidth === 0) return;
      const columns = Math.ceil(cards / Math.ceil(cards / most));
      grid.style.setProperty('grid-template-columns', `repeat(${columns}, minmax(0, 1fr))`);
    });
  }
}
