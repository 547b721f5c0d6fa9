/**
 * A build step that copies the body of each function marked `@inline` into the functions marked `@flatten`.
 *
 * V8 inlines only about 900 bytes of bytecode into one function, and the simulation loop is several times that.
 * The calls left over cost a third of a run. This lets the source stay in small functions, which mean the
 * same with or without this step.
 *
 * A marked call must be a whole statement: `f(…)`, `x = f(…)`, `const x = f(…)` or `return f(…)`. Marked
 * functions take plain parameters, and are not recursive.
 */
import { transformSync, types as t } from '@babel/core';

export function inline(code) {
  const options = {
    babelrc: false,
    configFile: false,
    comments: false,
    compact: false,
    sourceType: 'unambiguous',
  };
  return transformSync(code, { ...options, plugins: [{ visitor: { Program: flattenAll } }] }).code;
}

/** The bundler must keep JSDoc for the marks to be seen. They are dropped here, with all other comments. */
export const inlinePlugin = { name: 'inline', renderChunk: inline };

function flattenAll(program) {
  const marked = (path, tag) => path.node.leadingComments?.at(-1).value.includes(tag);
  const functions = [];
  program.traverse({ FunctionDeclaration: (path) => void functions.push(path) });
  const inlined = functions.filter((path) => marked(path, '@inline'));
  const flattened = functions.filter((path) => marked(path, '@flatten'));
  for (const path of [...inlined, ...flattened]) renameLocals(path);
  const bodies = new Map(inlined.map(({ node }) => [node.id.name, node]));
  for (const path of flattened) {
    expandCalls(path.node.body, bodies, path.scope);
    copyConstants(path.node.body, path.scope.parent);
  }
}

/** V8 folds a module's constant tables into fixed addresses only where they are read before the first loop. */
function copyConstants(body, outer) {
  const copies = new Map();
  t.traverse(body, (node, ancestors) => {
    if (!t.isIdentifier(node) || outer.getBinding(node.name)?.kind !== 'const') return;
    if (!t.isReferenced(node, ancestors.at(-1).node, ancestors.at(-2)?.node)) return;
    if (!copies.has(node.name)) copies.set(node.name, outer.generateUid(node.name));
    node.name = copies.get(node.name);
  });
  const declare = ([name, copy]) => t.variableDeclarator(t.identifier(copy), t.identifier(name));
  if (copies.size > 0) body.body.unshift(t.variableDeclaration('const', [...copies].map(declare)));
}

/** Gives every local a name of its own, so that no body can hide a name that another uses. */
function renameLocals(path) {
  const scopes = new Set([path.scope]);
  path.traverse({ Scopable: ({ scope }) => void scopes.add(scope) });
  for (const scope of scopes) for (const name of Object.keys(scope.bindings)) scope.rename(name);
}

/** Replaces each node below `node` that `replace` gives statements for, and does not look inside those. */
function rewrite(node, replace) {
  const visit = (child) => {
    const replacement = child && replace(child);
    if (child && !replacement && !t.isFunction(child)) rewrite(child, replace);
    return replacement || [child];
  };
  for (const key of t.VISITOR_KEYS[node.type]) {
    if (Array.isArray(node[key])) {
      node[key] = node[key].flatMap(visit);
    } else if (node[key]) {
      const nodes = visit(node[key]);
      node[key] = nodes.length === 1 ? nodes[0] : t.blockStatement(nodes);
    }
  }
}

function expandCalls(body, bodies, scope) {
  const isMarked = (node) => t.isCallExpression(node) && bodies.has(node.callee.name);
  rewrite(body, (node) => {
    if (isMarked(node)) throw new Error(`Cannot inline ${node.callee.name}(): make its call a statement.`);
    const [holder, key] = valueOf(node);
    if (!isMarked(holder?.[key])) return null;

    const call = holder[key];
    const result = scope.generateUidIdentifier('result');
    const block = expand(t.cloneNode(bodies.get(call.callee.name)), call.arguments, result, scope);
    expandCalls(block, bodies, scope);
    holder[key] = t.cloneNode(result);
    return [t.variableDeclaration('let', [t.variableDeclarator(result)]), block, node];
  });
}

/** Where a statement keeps the one value that it works out. */
function valueOf(node) {
  if (t.isReturnStatement(node)) return [node, 'argument'];
  if (t.isVariableDeclaration(node) && node.declarations.length === 1) return [node.declarations[0], 'init'];
  if (!t.isExpressionStatement(node)) return [];
  const assigns = t.isAssignmentExpression(node.expression, { operator: '=' });
  return assigns && t.isIdentifier(node.expression.left) ? [node.expression, 'right'] : [node, 'expression'];
}

/** The function as a labelled block, which leaves its return value in `result`. */
function expand({ params, body }, args, result, scope) {
  const label = scope.generateUidIdentifier('call');
  rewrite(body, (node) => {
    if (!t.isReturnStatement(node)) return null;
    const leave = t.breakStatement(t.cloneNode(label));
    if (!node.argument) return [leave];
    return [t.expressionStatement(t.assignmentExpression('=', t.cloneNode(result), node.argument)), leave];
  });
  const bindings = params.map((param, i) =>
    t.variableDeclaration('let', [t.variableDeclarator(param, args[i])]),
  );
  return t.labeledStatement(label, t.blockStatement([...bindings, ...body.body]));
}
