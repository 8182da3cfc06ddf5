// From text to text, for src/js/compiler.c. This runs outside any run, with no bindings and no globals of Node's.
'use strict';

/** As UnitFlags in compiler.h. */
const MODULE = 1;
const OLD_DELEGATION = 4;

/** @param {string} source @param {number} flags */
function rewriteAwaits(source, flags) {
  const options = { isModule: Boolean(flags & MODULE), delegatesAsNode18: Boolean(flags & OLD_DELEGATION) };
  const tools = { acorn: require('npm/acorn'), walk: require('npm/acorn-walk') };
  try {
    return require('internal/compiler/for_await').rewrite(source, options, tools);
  } catch (error) {
    throw located(error, 1);
  }
}

/** @param {string} source */
function stripTypes(source) {
  const options = { transforms: ['typescript'], disableESTransforms: true, keepUnusedImports: true };
  try {
    return require('npm/sucrase').transform(source, options).code;
  } catch (error) {
    throw located(error, 0);
  }
}

/** @param {string} source */
const refuseUsing = (source) =>
  source.replace(/(?<=(?:^|[;{}])[ \t]*)(?:await +)?using +(?=[\w$]+ *=)/gm, "__loopsimAsync.refuse('a `using` declaration'); const ");

/** A parser's error, with its place where the engine's own have it. @param {any} error @param {number} columnShift */
function located(error, columnShift) {
  if (!error.loc) return error;
  const message = error.message.replace(/ \(\d+:\d+\)$/, '');
  return { message, lineNumber: error.loc.line, columnNumber: error.loc.column + columnShift };
}

/** @param {string} source */
const listExports = (source) => JSON.stringify(require('npm/cjs-module-lexer').parse(source));

module.exports = { listExports, refuseUsing, rewriteAwaits, stripTypes };
