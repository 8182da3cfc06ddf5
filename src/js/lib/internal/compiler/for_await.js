// Rewrites the constructs whose promise jobs differ between the engine and V8. Every line keeps its number.
//
// On an early exit from `for await` the engine does not await the iterator's `return`, and it also calls that
// on a normal exit. On Node 18, `yield*` in an async generator awaits each value once more.
// The build runs this file on Node, so it requires nothing.
'use strict';

/** @typedef {{at: number, text: string, skip?: number, order: number}} Edit */
/** @typedef {import('acorn').AnyNode} Node */

/** Text before `at`; of two at one place, the outer node's goes first. @param {number} at @param {string} text @param {number} depth */
const opening = (at, text, depth, skip = 0) => ({ at, text, skip, order: depth });
/** @param {number} at @param {string} text @param {number} depth */
const closing = (at, text, depth) => ({ at, text, order: -depth });

/** @param {string} loop */
const close = (loop) =>
  `if (${loop}.mustClose()) try { __loopsimAsync.checked(await ${loop}.iterator.return()); } ` +
  `catch (error) { if (!${loop}.hasThrown) throw error; }`;

/** @param {import('acorn').ForOfStatement} node @param {Node[]} path @returns {Edit[]} */
function forAwait(node, path) {
  const loop = `__loop${node.start}`;
  let outer = path.length - 1;
  while (path[outer - 1].type === 'LabeledStatement') outer--;
  const depth = path.length;
  return [
    opening(path[outer].start, `{ const ${loop} = new __loopsimAsync.Loop(); try { `, depth),
    opening(node.right.start, `${loop}.over((`, depth),
    closing(node.right.end, '))', depth),
    opening(node.body.start, `{ ${loop}.isInBody = true; `, depth),
    closing(
      node.end,
      ` } } catch (error) { ${loop}.hasThrown = true; throw error; } finally { ${close(loop)} } }`,
      depth,
    ),
  ];
}

/** @param {any} node @param {Node[]} path @param {string} source @returns {Edit[]} */
function oldDelegation(node, path, source) {
  const depth = path.length;
  const statement = path[depth - 2];
  const keyword = source.indexOf('*', node.start) + 1 - node.start;
  const lines = source.slice(node.start, node.start + keyword).replace(/[^\n]/g, '');
  if (statement.type !== 'ExpressionStatement') {
    return [
      opening(node.start, `__loopsimAsync.refuse('on Node 18, the value of a yield*') + ${lines}`, depth, keyword),
    ];
  }
  const loop = `__loop${node.start}`;
  return [
    opening(statement.start, `{ const ${loop} = new __loopsimAsync.Loop(); `, depth - 0.5),
    opening(node.start, `${loop}.over((${lines}`, depth, keyword),
    closing(node.end, '))', depth),
    closing(
      statement.end,
      `; while (${loop}.yields(await ${loop}.iterator[${loop}.method](${loop}.sent))) ` +
        `try { ${loop}.resume('next', yield ${loop}.result.value); } ` +
        `catch (error) { ${loop}.resume('throw', error); } finally { ${close(loop)} } }`,
      depth - 0.5,
    ),
  ];
}

/**
 * @param {string} source
 * @param {{isModule: boolean, delegatesAsNode18?: boolean}} options
 * @param {{acorn: typeof import('acorn'), walk: typeof import('acorn-walk')}} tools
 */
function rewrite(source, { isModule, delegatesAsNode18 }, { acorn, walk }) {
  /** @type {Edit[]} */
  const edits = [];
  walk.ancestor(acorn.parse(source, { ecmaVersion: 'latest', sourceType: isModule ? 'module' : 'commonjs' }), {
    ForOfStatement(node, _, path) {
      if (node.await) edits.push(...forAwait(node, /** @type {Node[]} */ (path)));
    },
    YieldExpression(node, _, /** @type {any[]} */ path) {
      if (!node.delegate || !delegatesAsNode18) return;
      if (path.findLast((outer) => outer.generator).async) edits.push(...oldDelegation(node, path, source));
    },
  });
  edits.sort((one, other) => one.at - other.at || one.order - other.order);
  let result = '';
  let copied = 0;
  for (const { at, text, skip = 0 } of edits) {
    result += source.slice(copied, at) + text;
    copied = at + skip;
  }
  return result + source.slice(copied);
}

module.exports = { rewrite };
