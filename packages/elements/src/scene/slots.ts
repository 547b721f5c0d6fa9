import type { Viewer } from '@shoptwin/babylon-scene/viewer/viewer.js';

const PREFIX = 'machine:';

/** Gives each child with `slot="machine:ID"` a slot above that machine. Returns what stops it. */
export function pinSlots(host: HTMLElement, viewer: Viewer): () => void {
  const pinned = new Map<string, () => void>();
  const update = (): void => {
    const names = new Set(
      Array.from(host.children, ({ slot }) => slot).filter((name) => name.startsWith(PREFIX)),
    );
    for (const [name, unpin] of pinned) if (!names.delete(name) && pinned.delete(name)) unpin();
    for (const name of names)
      pinned.set(
        name,
        viewer.pin(name.slice(PREFIX.length), Object.assign(document.createElement('slot'), { name })),
      );
  };
  const observer = new MutationObserver(update);
  observer.observe(host, { childList: true, subtree: true, attributeFilter: ['slot'] });
  update();
  return () => observer.disconnect();
}
