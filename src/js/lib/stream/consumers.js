// Reads a whole stream into one value. Each layer of `await` is one that Node has too.
'use strict';

const { Buffer } = require('buffer');

/** @typedef {AsyncIterable<any>} Source */

/** @param {Source} stream */
async function blob(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return new Blob(chunks);
}

/** @param {Source} stream */
async function arrayBuffer(stream) {
  return (await blob(stream)).arrayBuffer();
}

/** @param {Source} stream */
async function text(stream) {
  const decoder = new TextDecoder();
  let all = '';
  for await (const chunk of stream) all += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return all + decoder.decode();
}

module.exports = {
  arrayBuffer,
  blob,
  buffer: async (/** @type {Source} */ stream) => Buffer.from(await arrayBuffer(stream)),
  bytes: async (/** @type {Source} */ stream) => new Uint8Array(await arrayBuffer(stream)),
  text,
  json: async (/** @type {Source} */ stream) => JSON.parse(await text(stream)),
};
