/** Build steps for stdlib, which is published as hundreds of tiny CommonJS modules. */
import { transformSync, types } from '@babel/core';

const BUILT_INS = {
  '@stdlib/utils-define-property': 'builtin',
  '@stdlib/array-uint8': 'main',
  '@stdlib/array-uint16': 'main',
  '@stdlib/array-uint32': 'main',
  '@stdlib/array-float64': 'main',
};

/** stdlib tests the engine for each of these, and carries a stand-in. Every engine that runs ES2022 has its own. */
export const builtInsPlugin = {
  name: 'built-ins',
  enforce: 'pre',
  resolveId(id, importer) {
    return Object.hasOwn(BUILT_INS, id) ? this.resolve(`${id}/lib/${BUILT_INS[id]}.js`, importer) : null;
  },
};

/** Turns each `require` into an import, and `module.exports =` into the default export. */
export function toEsModule(code) {
  const imports = [];
  function CallExpression(path) {
    if (path.node.callee.name !== 'require') return;
    const name = path.scope.generateUidIdentifier('required');
    imports.push(types.importDeclaration([types.importDefaultSpecifier(name)], path.node.arguments[0]));
    path.replaceWith(name);
  }
  function AssignmentExpression(path) {
    if (path.get('left').matchesPattern('module.exports'))
      path.parentPath.replaceWith(types.exportDefaultDeclaration(path.node.right));
  }
  const Program = { exit: (path) => void path.node.body.unshift(...imports) };
  const plugins = [{ visitor: { CallExpression, AssignmentExpression, Program } }];
  return transformSync(code, { babelrc: false, configFile: false, comments: false, plugins }).code;
}

/** The bundler wraps each CommonJS module in a function, but joins ES modules and drops what they do not use. */
export const esModulesPlugin = {
  name: 'es-modules',
  transform: { filter: { id: /node_modules.@stdlib.*\.js$/ }, handler: toEsModule },
};
