/** The import rule between folders, for ESLint. A folder imports only what its arrows lead to, directly or onward. */
import { posix, relative, sep } from 'node:path';

const ARROWS = {
  'core/kernel': [],
  'core/random': [],
  'core/stats': ['core/random'],
  'core/model': ['core/random'],
  'core/work': ['core/model'],
  'core/twin': ['core/model'],
  'core/plant': ['core/kernel', 'core/twin'],
  'core/forecast': ['core/plant', 'core/stats', 'core/work'],
  'core/feeds': ['core/plant', 'core/work'],
  'core/live': ['core/twin', 'core/work'],
  'core/fitting': ['core/stats', 'core/work'],
  'core/import': ['core/twin', 'core/fitting'],
  'core/backtest': ['core/import', 'core/forecast'],
  'core/planner': ['core/forecast'],
  'core/vdevs': ['core/kernel', 'core/twin', 'core/stats', 'core/work'],
  'core/workers': ['core/live', 'core/backtest', 'core/feeds', 'core/planner', 'core/vdevs'],
  core: ['core/workers'],
  'babylon-scene': ['core'],
  elements: ['core', 'babylon-scene'],
  gateway: ['core'],
  cli: ['gateway'],
};

function reaches(from, to) {
  return from === to || (ARROWS[from] ?? []).some((next) => reaches(next, to));
}

/** The layer of a path from the repository's root; undefined outside the packages. */
function layerOf(path) {
  const [, name, folder] = /^packages\/([^/]+)\/src\/(?:([^/]+)\/)?/.exec(path) ?? [];
  return name === 'core' && folder ? `core/${folder}` : name;
}

function pathOf(specifier, file) {
  if (specifier.startsWith('.')) return posix.join(posix.dirname(file), specifier);
  return specifier.replace(/^@shoptwin\/([^/]+)\/?/, 'packages/$1/src/');
}

export const layers = {
  create(context) {
    const file = relative(context.cwd, context.filename).replaceAll(sep, '/');
    const from = layerOf(file);
    function check({ source }) {
      if (typeof source?.value !== 'string') return;
      const to = layerOf(pathOf(source.value, file));
      if (to === undefined || reaches(from, to)) return;
      const message = from
        ? `${from} may not import ${to}.`
        : 'Outside the packages, use only the public exports.';
      context.report({ node: source, message });
    }
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
