// Those of V8's messages that name a value or quote the source. src/js/wording.c has the others, and calls in.
// Each function returns undefined to leave the message to that file.
'use strict';

/** @param {unknown} value */
function typed(value) {
  if (value === undefined) return 'undefined';
  if (typeof value === 'string') return `string "${value}"`;
  const isShown = value === null || typeof value === 'number' || typeof value === 'boolean';
  return isShown ? `${typeof value} ${value}` : typeof value;
}

/** An error that a built-in threw. @param {string} message @param {Function} builtIn @param {unknown} first argument */
exports.inBuiltIn = (message, builtIn, first) => {
  const isPrimitive = Object(first) !== first && typeof first !== 'symbol';
  if (builtIn.name === 'parse') {
    const text = Buffer.isBuffer(first) || isPrimitive ? String(first) : Object.prototype.toString.call(first);
    return require('internal/language/json_errors').jsonError(text);
  }
  if (message === 'must be called with new') {
    return builtIn === Promise
      ? "Promise constructor cannot be invoked without 'new'"
      : `Constructor ${builtIn.name} requires 'new'`;
  }
  if (message === 'not a function' && isPrimitive) {
    return `${builtIn === Promise ? `Promise resolver ${first}` : typed(first)} is not a function`;
  }
  if (/^value is not iterable|Symbol\.iterator/.test(message)) {
    return `${typed(first)} is not iterable (cannot read property Symbol(Symbol.iterator))`;
  }
};

/**
 * The engine's position is that of the last name or call that it compiled before the instruction.
 * @param {string} before the function's text up to that position @param {string} after and from there on
 */
exports.inIteration = (before, after) => {
  const [, lead, start] = /(\bof|\.\.\.)\s*([\w$][\w$.]*)?$/.exec(before) ?? [];
  const [, end, call] = (lead ? /^([\w$.]*)(\()?/ : /\]\s*=\s*([\w$.]+)(\()?/).exec(after) ?? [];
  const name = `${start ?? ''}${end ?? ''}`;
  if (name) return `${name} is ${call ? 'not a function or its return value is ' : ''}not iterable`;
};

/** Where the bracket that ends `text` opens, or -1. @param {string} text */
function openingOf(text) {
  for (let at = text.length - 1, depth = 0; at >= 0; at--) {
    if (')]'.includes(text[at])) depth++;
    else if ('(['.includes(text[at]) && --depth === 0) return at;
  }
  return -1;
}

/** The chain of names, calls and indexes that ends `text`, as V8 prints it. @param {string} text @returns {string} */
function chainAtEnd(text) {
  const code = text.trimEnd();
  if (/[)\]]$/.test(code) && openingOf(code) >= 0) {
    const [head, inside] = [code.slice(0, openingOf(code)), code.slice(openingOf(code) + 1, -1)];
    const target = /\s$/.test(head) ? '' : chainAtEnd(head);
    if (code.endsWith(')')) return target ? `${target}(...)` : '(intermediate value)';
    return /^(['"])[\w$]+\1$/.test(inside) ? `${target}.${inside.slice(1, -1)}` : `${target}[${inside}]`;
  }
  let start = code.length;
  while (start > 0 && /[\w$#\x80-\uffff]/.test(code[start - 1])) start--;
  const dot = start < code.length && /\?\.$|(?<!\.)\.$/.exec(code.slice(Math.max(start - 2, 0), start))?.[0];
  const owner = dot && chainAtEnd(code.slice(0, start - dot.length));
  return (owner ? owner + dot : '') + code.slice(start);
}

/** A call's position is its opening parenthesis. @param {string} before @param {string} after */
exports.callee = (before, after) => (after.startsWith('(') && chainAtEnd(before)) || undefined;

/** @param {string} before @param {string} after */
exports.inCall = (before, after) => {
  const lead = /(\bnew|\bof|\[\.\.\.)\s*[\w$.]+$/.exec(before.slice(-200))?.[1];
  const name = exports.callee(before, after);
  if (!lead || !name) return undefined;
  if (lead === 'new') return `${name} is not a constructor`;
  if (/^\([^()]*\)\s*[)\],]/.test(after)) return `${name} is not a function or its return value is not iterable`;
};

/** @param {string} _before @param {string} after @param {null | undefined} value */
exports.inDestructuring = (_before, after, value) => {
  const pattern = /(?:(?:const|let|var)\s*|[(,]\s*)\{\s*([\w$]+)[^{}]*\}\s*(?:=\s*(await\b|[\w$.]+)(\()?|[,)])/;
  const [, key, name, call] = pattern.exec(after) ?? [];
  const source = name === 'await' ? '(intermediate value)' : name ? `${name}${call ? '(...)' : ''}` : typed(value);
  if (key) return `Cannot destructure property '${key}' of '${source}' as it is ${value}.`;
};
