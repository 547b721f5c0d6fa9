/** Build steps that make the bundles smaller, and leave what they do as it is. */
import { transformSync } from '@babel/core';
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

/** Compresses every chunk but those that are named. */
export function compressPlugin(spared) {
  return {
    name: 'compress',
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== 'chunk' || spared.includes(chunk.name)) continue;
        const options = { module: true, compress: { target: 'es2022' } };
        const { code, errors } = minifySync(chunk.fileName, chunk.code, options);
        if (errors.length > 0) this.error(errors[0].message);
        chunk.code = code;
      }
    },
  };
}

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

const APART = {
  '@shoptwin/core/import/samples.js': 'samples.js',
  '@shoptwin/babylon-scene/viewer/viewer.js': 'viewer.js',
};

/** A classic script would inline the file readers and Babylon. This has it import them from beside itself, when it needs them. */
export const apartPlugin = {
  name: 'apart',
  enforce: 'pre',
  transform: {
    filter: { id: /packages.elements.src/ },
    handler: (code) =>
      code.replace(/import\('([^']+)'\)/g, (call, path) =>
        Object.hasOwn(APART, path)
          ? `import(/* @vite-ignore */ new URL('${APART[path]}', scriptUrl).href)`
          : call,
      ),
  },
};
