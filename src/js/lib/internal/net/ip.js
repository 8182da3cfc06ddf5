'use strict';

const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const V4 = new RegExp(`^(?:${OCTET}\\.){3}${OCTET}$`);
const V6_GROUPS = 8;

/** @param {unknown} input */
const isIPv4 = (input) => V4.test(`${input}`);

/** @param {unknown} input */
function isIPv6(input) {
  const text = `${input}`.replace(/%[\da-z.:-]+$/i, '');
  const tailAt = text.lastIndexOf(':') + 1;
  if (tailAt === 0) return false;
  const halves = (isIPv4(text.slice(tailAt)) ? `${text.slice(0, tailAt)}0:0` : text).split('::');
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')));
  if (!groups.every((group) => /^[\da-f]{1,4}$/i.test(group))) return false;
  return halves.length === 1 ? groups.length === V6_GROUPS : halves.length === 2 && groups.length < V6_GROUPS;
}

/** @param {unknown} input @returns {0 | 4 | 6} */
const isIP = (input) => (isIPv4(input) ? 4 : isIPv6(input) ? 6 : 0);

module.exports = { isIP, isIPv4, isIPv6 };
