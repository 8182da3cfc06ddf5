// The message of a failed assert.ok, which quotes the call from the user's file.
'use strict';

/** The call that the column lies in. @param {string} line @param {number} column from 0 */
function callAt(line, column) {
  const open = line.indexOf('(', column);
  const start = line.slice(0, open).search(/[\w$.]+\s*$/);
  if (open < 0 || start < 0) return undefined;
  let depth = 0;
  for (const token of line.slice(open).matchAll(/(["'`])(?:\\.|(?!\1).)*\1|[()]/g)) {
    if (token[0] === '(') depth++;
    if (token[0] === ')' && --depth === 0) return line.slice(start, open + token.index + 1);
  }
  return line.slice(start);
}

/** @returns {string | undefined} */
module.exports = function falsyMessage() {
  const frame = /^ +at (?:.*? \()?((?:file:\/\/)?\/.*):(\d+):(\d+)\)?$/m.exec(String(new Error().stack));
  const line = frame && require('internal/modules/files').sourceOf(frame[1])?.split(/\r?\n/)[Number(frame[2]) - 1];
  const call = line && callAt(line, Number(frame[3]) - 1);
  return call ? `The expression evaluated to a falsy value:\n\n  ${call}\n` : undefined;
};
