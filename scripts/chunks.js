/** Whether a module is `root`, or is imported by it statically, at any remove. `graph` is the bundler's. */
export function isLoadedBy(root, id, graph) {
  const importers = new Set([id]);
  for (const importer of importers) {
    if (root.test(importer)) return true;
    for (const next of graph.getModuleInfo(importer).importers) importers.add(next);
  }
  return false;
}
