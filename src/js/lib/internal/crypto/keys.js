// Secret keys, which libraries for tokens wrap a secret in before they sign with an HMAC.
'use strict';

const { toBytes } = require('internal/crypto/bytes');
const { refuse, refuseRest } = require('internal/refuse');

class KeyObject {}
refuseRest(KeyObject, 'KeyObject', ['from']);
refuseRest(KeyObject.prototype, 'KeyObject#', ['toCryptoKey']);
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });

class SecretKeyObject extends KeyObject {
  #bytes;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    super();
    this.#bytes = bytes;
  }

  get type() {
    return 'secret';
  }

  get symmetricKeySize() {
    return this.#bytes.length;
  }

  /** @param {{format?: string}} [options] */
  export(options) {
    return options?.format === 'jwk' ? { kty: 'oct', k: this.#bytes.toString('base64url') } : Buffer.from(this.#bytes);
  }

  /** @param {object} other */
  equals(other) {
    return #bytes in other && this.#bytes.equals(other.#bytes);
  }
}

/** Those libraries first try the secret as a key pair's half, and expect the error. @param {string} name */
const asymmetricMaker = (name) => (/** @type {unknown} */ key) => {
  const isBytes = typeof key === 'string' || ArrayBuffer.isView(key);
  if (!isBytes || toBytes(key, 'key').includes('-----BEGIN')) refuse(`crypto.${name}`);
  throw Object.assign(new Error('error:1E08010C:DECODER routines::unsupported'), { code: 'ERR_OSSL_UNSUPPORTED' });
};

module.exports = {
  KeyObject,
  createPrivateKey: asymmetricMaker('createPrivateKey'),
  createPublicKey: asymmetricMaker('createPublicKey'),
  /** @param {unknown} key @param {string} [encoding] */
  createSecretKey: (key, encoding) => new SecretKeyObject(toBytes(key, 'key', encoding)),
};
