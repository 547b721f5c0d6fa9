import '../../node_modules/axe-core/axe.min.js';

export async function accessibilityFaults(views) {
  const { violations } = await window.axe.run(views);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id} ${html} ${failureSummary}`),
  );
}

/** Of a view's frame and the boxes that match, those whose content is wider than they are. */
export function overflowing(view, boxes) {
  return [...view.shadowRoot.querySelectorAll(`.frame, ${boxes}`)]
    .filter((box) => box.scrollWidth > box.clientWidth + 1 && !box.matches('.unseen'))
    .map(({ className }) => `${view.localName} ${className}`);
}
