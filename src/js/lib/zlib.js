// zlib: gzip, deflate and raw deflate. Brotli and Zstandard are refused.
'use strict';

const binding = require('binding/zlib');
const { trip } = require('binding/pool');
const check = require('internal/validators');
const { lazy } = require('internal/lazy');
const { refuse, refuseRest } = require('internal/refuse');
const { FORMATS, codes, constants, readOptions, toBytes, zlibError } = require('internal/zlib/settings');

const streams = () => require('internal/zlib/streams');

/** @type {Record<string, any>} */
const zlib = { constants, codes };

/**
 * Node writes the buffer to a stream and ends it: a trip for each, and one for each chunk that it fills.
 * @param {string} format @param {unknown} data @param {any} options
 * @returns {{ error?: Error, buffer?: Buffer, trips: number }}
 */
function convertWhole(format, data, options) {
  if (options?.info) refuse("zlib's info option");
  const { settings, dictionary, chunkSize, maxOutputLength } = readOptions(format, options);
  const [status, made] = binding.whole(settings, dictionary, toBytes(data, 'buffer'));
  if (status) return { error: zlibError(status, made), trips: status === constants.Z_BUF_ERROR ? 2 : 1 };
  if (made.byteLength <= maxOutputLength)
    return { buffer: Buffer.from(made), trips: 2 + Math.floor(made.byteLength / chunkSize) };
  const message = `Cannot create a Buffer larger than ${maxOutputLength} bytes`;
  const error = require('internal/errors').codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
  return { error, trips: 1 + Math.floor(maxOutputLength / chunkSize) };
}

for (const format in FORMATS) {
  const name = format[0].toLowerCase() + format.slice(1);
  zlib[name] = (/** @type {unknown} */ data, /** @type {any} */ options, /** @type {any} */ callback) => {
    if (typeof options === 'function') [options, callback] = [undefined, options];
    check.validateFunction(callback, 'callback');
    const { error, buffer, trips } = convertWhole(format, data, options);
    /** @param {number} made */
    const goOn = (made) => {
      if (made < trips) trip(`zlib.${name}`, () => goOn(made + 1), callback, made > 0);
      else if (error) process.nextTick(callback, error);
      else process.nextTick(callback, null, buffer);
    };
    goOn(0);
  };
  zlib[`${name}Sync`] = (/** @type {unknown} */ data, /** @type {unknown} */ options) => {
    const { error, buffer } = convertWhole(format, data, options);
    if (error) throw error;
    return buffer;
  };
  zlib[`create${format}`] = (/** @type {unknown} */ options) => new (streams()[format])(options);
}

/** @param {unknown} data */
zlib.crc32 = (data, value = 0) => {
  check.validateUint32(value, 'value');
  return binding.checksum(toBytes(data, 'data'), value);
};

// Older packages look for the constants on the module itself.
for (const [name, value] of Object.entries(constants)) Object.defineProperty(zlib, name, { value });
lazy(zlib, Object.keys(FORMATS), streams);
for (const Name of ['BrotliCompress', 'BrotliDecompress', 'ZstdCompress', 'ZstdDecompress']) {
  const name = Name[0].toLowerCase() + Name.slice(1);
  refuseRest(zlib, 'zlib', [Name, name, `${name}Sync`, `create${Name}`]);
}

module.exports = zlib;
