// read, write, readv and writev, with their many forms of arguments. Each results in a count of bytes.
'use strict';

const binding = require('binding/fs');
const check = require('internal/validators');
const { aTick } = require('internal/fs/drive');
const { bytesOf, toData } = require('internal/fs/arguments');

const DEFAULT_READ_SIZE = 16384;

/** @param {number} count */
const itself = (count) => count;
/** @param {any} position */
const writePosition = (position) => (Number.isSafeInteger(position) && position >= 0 ? position : -1);

/** @param {any} buffers @returns {Uint8Array[]} */
function toViews(buffers) {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView))
    check.wrongType('buffers', 'ArrayBufferView[]', buffers);
  return buffers.map((/** @type {ArrayBufferView} */ view) => bytesOf(view));
}

/** @param {Uint8Array[]} views */
const sizeOf = (views) => views.reduce((sum, view) => sum + view.length, 0);

/** @param {number} fd @param {Uint8Array} other @param {number} position */
const readInto = (fd, other, position, finish = itself) => ({
  call: binding.read,
  where: fd,
  other,
  position,
  length: other.length,
  finish,
});

/** @param {boolean} waits */
function* nothing(waits) {
  if (waits) yield aTick;
  return 0;
}

/** Brings the forms of read to one: buffer, offset, length, position. @param {any[]} args */
function readArguments([first, second, ...rest]) {
  if (!ArrayBuffer.isView(first) && second === undefined && (first === undefined || typeof first === 'object')) {
    return [first?.buffer ?? Buffer.alloc(DEFAULT_READ_SIZE), first?.offset, first?.length, first?.position];
  }
  return typeof second === 'object' && second
    ? [first, second.offset, second.length, second.position]
    : [first, second, ...rest];
}

/** @param {string} style @param {number} fd @param {any[]} args */
function read(style, fd, ...args) {
  const [buffer, givenOffset, givenLength, givenPosition] = readArguments(args);
  check.validateBuffer(buffer);
  const offset = givenOffset ?? 0;
  check.validateInteger(offset, 'offset', 0);
  const length = (givenLength ?? buffer.byteLength - offset) | 0;
  if (length === 0) return nothing(style === 'callback');
  if (buffer.byteLength === 0) check.wrongValue('buffer', buffer, 'is empty and cannot be written');
  if (length < 0) check.outOfRange('length', '>= 0', length);
  if (offset + length > buffer.byteLength) check.outOfRange('length', `<= ${buffer.byteLength - offset}`, length);
  const position = givenPosition ?? -1;
  if (typeof position === 'number') check.validateInteger(position, 'position', -1);
  else if (typeof position !== 'bigint') check.wrongType('position', ['integer', 'bigint'], position);
  return readInto(fd, bytesOf(buffer, offset, length), Math.max(Number(position), -1));
}

/** @param {number} fd @param {any} buffers @param {any} position */
function readv(fd, buffers, position) {
  const views = toViews(buffers);
  const joined = new Uint8Array(sizeOf(views));
  return readInto(fd, joined, writePosition(position), (count) => {
    let rest = joined.subarray(0, count);
    for (const view of views) {
      view.set(rest.subarray(0, view.length));
      rest = rest.subarray(view.length);
    }
    return count;
  });
}

/** @param {number} fd @param {string | Uint8Array} other @param {any} position */
const writeOut = (fd, other, position) => ({
  call: binding.write,
  where: fd,
  other,
  position: writePosition(position),
  finish: itself,
});

/** @param {number} fd @param {any} data @param {any} offset @param {any} length @param {any} position */
function write(fd, data, offset, length, position) {
  if (!ArrayBuffer.isView(data)) return writeOut(fd, toData(data, length, 'buffer'), offset);
  if (typeof offset === 'object' && offset) ({ offset, length, position } = offset);
  offset ??= 0;
  check.validateInteger(offset, 'offset', 0);
  if (typeof length !== 'number') length = data.byteLength - offset;
  if (offset > data.byteLength) check.outOfRange('offset', `<= ${data.byteLength}`, offset);
  if (length > data.byteLength - offset) check.outOfRange('length', `<= ${data.byteLength - offset}`, length);
  if (length < 0) check.outOfRange('length', '>= 0', length);
  check.validateInt32(length, 'length', 0);
  return writeOut(fd, bytesOf(data, offset, length), position);
}

/** @param {number} fd @param {any} buffers @param {any} position */
function writev(fd, buffers, position) {
  const views = toViews(buffers);
  return views.length === 0 ? nothing(true) : writeOut(fd, Buffer.concat(views), position);
}

module.exports = { read, readArguments, readv, write, writev };
