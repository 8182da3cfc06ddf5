// The global `crypto`.
'use strict';

const { trip } = require('binding/pool');
const { refuseRest } = require('internal/refuse');
const { getRandomValues, randomUUID } = require('internal/crypto/random');

const subtle = {
  /** @param {any} algorithm @param {any} data */
  async digest(algorithm, data) {
    const name = String(algorithm?.name ?? algorithm);
    if (!/^SHA-(1|256|384|512)$/i.test(name))
      throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
    const sum = require('internal/crypto/hash').hash(
      name,
      ArrayBuffer.isView(data) ? data : new DataView(data),
      'buffer',
    );
    await new Promise((resolve) => trip('crypto.digest', resolve));
    return sum.buffer;
  },
};
// prettier-ignore
refuseRest(subtle, 'crypto.subtle', ['decrypt', 'deriveBits', 'deriveKey', 'encrypt', 'exportKey', 'generateKey',
  'importKey', 'sign', 'unwrapKey', 'verify', 'wrapKey']);

const webcrypto = { getRandomValues, randomUUID, subtle };

module.exports = { crypto: webcrypto, subtle, webcrypto };
