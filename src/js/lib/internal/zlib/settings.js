// zlib's constants, formats, options and errors.
'use strict';

const check = require('internal/validators');

// prettier-ignore
const STATUSES = { Z_OK: 0, Z_STREAM_END: 1, Z_NEED_DICT: 2, Z_ERRNO: -1, Z_STREAM_ERROR: -2, Z_DATA_ERROR: -3,
  Z_MEM_ERROR: -4, Z_BUF_ERROR: -5, Z_VERSION_ERROR: -6 };

// prettier-ignore
const constants = Object.freeze({
  Z_NO_FLUSH: 0, Z_PARTIAL_FLUSH: 1, Z_SYNC_FLUSH: 2, Z_FULL_FLUSH: 3, Z_FINISH: 4, Z_BLOCK: 5, ...STATUSES,
  Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1,
  Z_FILTERED: 1, Z_HUFFMAN_ONLY: 2, Z_RLE: 3, Z_FIXED: 4, Z_DEFAULT_STRATEGY: 0,
  DEFLATE: 1, INFLATE: 2, GZIP: 3, GUNZIP: 4, DEFLATERAW: 5, INFLATERAW: 6, UNZIP: 7,
  Z_MIN_WINDOWBITS: 8, Z_MAX_WINDOWBITS: 15, Z_DEFAULT_WINDOWBITS: 15,
  Z_MIN_CHUNK: 64, Z_MAX_CHUNK: Infinity, Z_DEFAULT_CHUNK: 16384, Z_MIN_MEMLEVEL: 1, Z_MAX_MEMLEVEL: 9,
  Z_DEFAULT_MEMLEVEL: 8, Z_MIN_LEVEL: -1, Z_MAX_LEVEL: 9, Z_DEFAULT_LEVEL: -1,
  BROTLI_OPERATION_PROCESS: 0, BROTLI_OPERATION_FLUSH: 1, BROTLI_OPERATION_FINISH: 2, BROTLI_PARAM_MODE: 0,
  BROTLI_PARAM_QUALITY: 1,
});

/** Names by number, and numbers by name. @type {Readonly<Record<string, any>>} */
const codes = Object.freeze({
  ...STATUSES,
  ...Object.fromEntries(Object.entries(STATUSES).map(([name, status]) => [status, name])),
});

/** Whether each compresses, and how zlib is told its format. @type {Record<string, [boolean, (windowBits: number) => number]>} */
const FORMATS = {
  Deflate: [true, (bits) => bits],
  Inflate: [false, (bits) => bits],
  Gzip: [true, (bits) => Math.max(bits, 9) + 16],
  Gunzip: [false, (bits) => bits + 16],
  DeflateRaw: [true, (bits) => -Math.max(bits, 9)],
  InflateRaw: [false, (bits) => -(bits || 15)],
  Unzip: [false, (bits) => bits + 32],
};

/** @param {any} data @param {string} name @returns {Uint8Array} */
function toBytes(data, name) {
  if (typeof data === 'string') return Buffer.from(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (!(data instanceof ArrayBuffer))
    check.wrongType(name, ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], data);
  return new Uint8Array(data);
}

/** @param {string} format @param {any} options */
function readOptions(format, options) {
  /** @param {string} name @param {number} least @param {number} most @param {number} usual @returns {number} */
  const number = (name, least, most, usual) => {
    const value = options?.[name];
    if (value === undefined || Number.isNaN(value)) return usual;
    check.validateNumber(value, `options.${name}`);
    if (value < least || value > most)
      check.outOfRange(`options.${name}`, `>= ${least}${most < Infinity ? ` and <= ${most}` : ''}`, value);
    return value;
  };
  const [compresses, framed] = FORMATS[format];
  const windowBits = !compresses && options?.windowBits === 0 ? 0 : number('windowBits', 8, 15, 15);
  const finishFlush = number('finishFlush', 0, 5, constants.Z_FINISH);
  return {
    settings: Int32Array.of(
      +compresses,
      number('level', -1, 9, -1),
      framed(windowBits),
      number('memLevel', 1, 9, 8),
      number('strategy', 0, 4, 0),
      finishFlush,
    ),
    dictionary: options?.dictionary && toBytes(options.dictionary, 'options.dictionary'),
    chunkSize: Math.min(number('chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK), 2 ** 30),
    maxOutputLength: number('maxOutputLength', 1, Number.MAX_SAFE_INTEGER, Infinity),
    flush: number('flush', 0, 5, constants.Z_NO_FLUSH),
    finishFlush,
  };
}

/** @param {number} errno @param {string} message */
const zlibError = (errno, message) => Object.assign(new Error(message), { errno, code: codes[errno] });

module.exports = { FORMATS, codes, constants, readOptions, toBytes, zlibError };
