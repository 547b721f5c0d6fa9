/** Build steps that make the bundles smaller, and leave what they do as it is. */
import { parseSync, transformSync, traverse } from '@babel/core';
import { minifySync } from 'vite';

const collapse = (text) => text.replace(/\s*\n\s*/g, ' ');

/** By the template's tag. A line break in markup shows as one space, so one space stays. */
const SQUEEZES = {
  html: collapse,
  svg: collapse,
  css: (text) => collapse(text.replace(/\/\*.*?\*\//gs, '')).replace(/ ?([{};]) ?|([:,]) /g, '$1$2'),
};

/** Takes the indentation and comments out of Lit's templates. */
export function squeezeTemplates(code) {
  function TaggedTemplateExpression({ node: { tag, quasi } }) {
    if (!Object.hasOwn(SQUEEZES, tag.name)) return;
    for (const { value } of quasi.quasis) value.raw = SQUEEZES[tag.name](value.raw);
  }
  const plugins = [{ visitor: { TaggedTemplateExpression } }];
  return transformSync(code, { babelrc: false, configFile: false, plugins }).code;
}

export const templatesPlugin = {
  name: 'templates',
  enforce: 'post',
  transform: { filter: { id: /packages.elements.src/ }, handler: squeezeTemplates },
};

/** Takes out the schemas' descriptions, which only the published JSON Schemas show. */
export function dropDescriptions(code) {
  function CallExpression(path) {
    if (path.node.callee.name === 'described') path.replaceWith(path.node.arguments[0]);
  }
  return transformSync(code, {
    babelrc: false,
    configFile: false,
    plugins: [{ visitor: { CallExpression } }],
  }).code;
}

export const descriptionsPlugin = {
  name: 'descriptions',
  enforce: 'post',
  transform: { filter: { id: /packages.*src/, code: 'described(' }, handler: dropDescriptions },
};

/** The compressor writes `let` for `const`. This makes a constant of each variable that is never assigned again. */
export function restoreConstants(code) {
  const edits = [];
  function VariableDeclaration(path) {
    // The head of a loop can hold only one declaration.
    if (path.node.kind !== 'let' || !path.inList) return;
    const isConstant = (declarator) =>
      declarator.node.init &&
      Object.keys(declarator.getBindingIdentifiers()).every((name) => path.scope.getBinding(name).constant);
    let [kind, end] = [undefined, path.node.start];
    for (const declarator of path.get('declarations')) {
      const wanted = isConstant(declarator) ? 'const' : 'let';
      if (wanted !== kind)
        edits.push({ from: end, to: declarator.node.start, text: `${kind ? ';' : ''}${wanted} ` });
      [kind, end] = [wanted, declarator.node.end];
    }
  }
  traverse(parseSync(code, { babelrc: false, configFile: false }), { VariableDeclaration });
  return edits
    .sort((a, b) => b.from - a.from)
    .reduce((edited, { from, to, text }) => edited.slice(0, from) + text + edited.slice(to), code);
}

/** Compresses every chunk but the `spared`. Those `withConstants` keep them, which costs some bytes. */
export function compressPlugin({ spared = [], withConstants = [] } = {}) {
  return {
    name: 'compress',
    generateBundle({ format }, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== 'chunk' || spared.includes(chunk.name)) continue;
        const options = { module: format === 'es', compress: { target: 'es2022' } };
        const { code, errors } = minifySync(chunk.fileName, chunk.code, options);
        if (errors.length > 0) this.error(errors[0].message);
        chunk.code = withConstants.includes(chunk.name) ? restoreConstants(code) : code;
      }
    },
  };
}

const APART = {
  '@shoptwin/core/import/samples.js': 'samples.js',
  '@shoptwin/babylon-scene/viewer/viewer.js': 'viewer.js',
  './workbench.js': 'workbench.js',
  '../mqtt/source.js': 'mqtt.js',
};

/** A classic script would inline the file readers, Babylon, the workbench and MQTT. This has it import them from beside itself, when it needs them. */
export const apartPlugin = {
  name: 'apart',
  enforce: 'pre',
  transform: {
    filter: { id: /packages.elements.src|core.src.live/ },
    handler: (code) =>
      code.replace(/import\('([^']+)'\)/g, (call, path) =>
        Object.hasOwn(APART, path)
          ? `import(/* @vite-ignore */ new URL('${APART[path]}', scriptUrl).href)`
          : call,
      ),
  },
};
