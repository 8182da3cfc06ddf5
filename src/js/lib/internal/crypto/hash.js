// crypto's hashes and key derivation.
'use strict';

const binding = require('binding/crypto');
const { trip } = require('binding/pool');
const { toBytes } = require('internal/crypto/bytes');
const check = require('internal/validators');
const { refuse } = require('internal/refuse');

const HASHES = [
  'md5',
  'ripemd160',
  'sha1',
  'sha224',
  'sha256',
  'sha3-224',
  'sha3-256',
  'sha3-384',
  'sha3-512',
  'sha384',
  'sha512',
];
const OTHER_HASHES = /^(blake2|sm3|shake|sha512-2|md5-sha1|ssl3-|id-rsassa|\w+withrsa)/;
const STATE = Symbol('state');

/** @param {ErrorConstructor} Base @param {string} code @param {string} message */
const coded = (Base, code, message) => require('internal/errors').codedError(Base, code, message);

/** @param {string} given @returns {number} 0 for a name that Node does not know either */
function findHash(given) {
  const name = given
    .toLowerCase()
    .replace(/^rsa-/, '')
    .replace(/^sha2?-(?=\d)/, 'sha')
    .replace(/^(rmd160|ripemd)$/, 'ripemd160');
  if (OTHER_HASHES.test(name.replace('/', '-'))) refuse(`the hash ${given}`);
  return HASHES.includes(name) ? binding.findHash(name.toUpperCase()) : 0;
}

/** @param {string} name */
function mustFindHash(name) {
  const found = findHash(name);
  if (!found) throw coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
  return found;
}

/** @param {ArrayBuffer} bytes @param {any} encoding */
const encode = (bytes, encoding) =>
  Buffer.isEncoding(encoding) ? Buffer.from(bytes).toString(encoding) : Buffer.from(bytes);

/** @param {any} self */
function liveState(self) {
  if (self[STATE].isDone) throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return self[STATE];
}

/** @param {{ kind: number, parts: Buffer[], key?: Buffer }} state */
const sumOf = ({ kind, parts, key }) => binding.digest(kind, parts.length === 1 ? parts[0] : Buffer.concat(parts), key);

// Most hashes are never used as streams, so the stream module is loaded only when a name is missing here.
/** @type {ThisType<any> & Record<string, any>} */
const shared = {
  /** @param {unknown} data @param {unknown} encoding */
  update(data, encoding) {
    liveState(this).parts.push(toBytes(data, 'data', encoding));
    return this;
  },

  /** @param {unknown} encoding */
  digest(encoding) {
    if (this[STATE].key && this[STATE].isDone) return encode(new ArrayBuffer(0), encoding);
    liveState(this).isDone = true;
    return encode(sumOf(this[STATE]), encoding);
  },

  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  /** @param {() => void} callback */
  _flush(callback) {
    this.push(Buffer.from(sumOf(this[STATE])));
    callback();
  },
};

function becomeStream() {
  const { Transform } = require('stream');
  for (const name of ['_readableState', '_writableState', '_events']) {
    /** @param {any} self @param {unknown} value */
    const own = (self, value) =>
      Object.defineProperty(self, name, { value, enumerable: true, writable: true, configurable: true });
    Object.defineProperty(shared, name, {
      get() {
        if (!Object.hasOwn(this, STATE) || this[STATE].isStream) return undefined;
        this[STATE].isStream = true;
        Transform.call(this, { decodeStrings: false, ...this[STATE].options });
        return this[name];
      },
      set(value) {
        own(this, value);
      },
    });
  }
  Object.setPrototypeOf(shared, Transform.prototype);
}

Object.setPrototypeOf(
  shared,
  new Proxy(
    {},
    {
      get(target, name, self) {
        becomeStream();
        return Reflect.get(shared, name, self);
      },
    },
  ),
);

/** @param {object} self @param {object} state */
const withState = (self, state) =>
  Object.defineProperty(self, STATE, { value: { parts: [], isDone: false, isStream: false, ...state } });

/** @this {any} @param {string} algorithm @param {unknown} [options] @returns {any} */
function Hash(algorithm, options) {
  check.validateString(algorithm, 'algorithm');
  const kind = findHash(algorithm);
  if (!kind) throw new Error('Digest method not supported');
  return withState(new.target ? this : Object.create(Hash.prototype), { kind, options });
}

/** @this {any} @param {string} algorithm @param {unknown} key @param {any} [options] @returns {any} */
function Hmac(algorithm, key, options) {
  check.validateString(algorithm, 'hmac');
  const state = { key: toBytes(key, 'key', options?.encoding), kind: mustFindHash(algorithm), options };
  return withState(new.target ? this : Object.create(Hmac.prototype), state);
}

Hash.prototype.copy = function copy() {
  const { kind, parts } = liveState(this);
  return withState(Object.create(Hash.prototype), { kind, parts: [...parts] });
};
Object.setPrototypeOf(Hash.prototype, shared);
Object.setPrototypeOf(Hmac.prototype, shared);

/** @param {string} algorithm @param {unknown} data @param {any} encoding */
const hash = (algorithm, data, encoding = 'hex') =>
  Hash(algorithm)
    .update(data)
    .digest(encoding.outputEncoding ?? encoding);

/** Checks the arguments, and returns the work. @param {any[]} args @returns {() => Buffer} */
function preparePbkdf2(...[password, salt, iterations, keylen, digest]) {
  check.validateString(digest, 'digest');
  const secrets = [toBytes(password, 'password'), toBytes(salt, 'salt')];
  check.validateInt32(iterations, 'iterations', 1);
  check.validateInt32(keylen, 'keylen', 0);
  const kind = mustFindHash(digest);
  return () => Buffer.from(binding.pbkdf2(...secrets, keylen, kind, iterations));
}

/** @param {any[]} args @returns {() => Buffer} */
function prepareScrypt(...[password, salt, keylen, options]) {
  const secrets = [toBytes(password, 'password'), toBytes(salt, 'salt')];
  check.validateInt32(keylen, 'keylen', 0);
  const [N, r, p] = /** @type {const} */ ([
    ['N', 'cost', 16384],
    ['r', 'blockSize', 8],
    ['p', 'parallelization', 1],
  ]).map(([short, long, usual]) => {
    const value = options?.[short] ?? options?.[long] ?? usual;
    check.validateUint32(value, short);
    return value || usual;
  });
  const isTooLarge = 128 * r * (N + 2 + p) > (options?.maxmem || 32 << 20) || N >= 2 ** (16 * r);
  if (N < 2 || N & (N - 1) || isTooLarge) {
    const reason = isTooLarge ? ': error:030000AC:digital envelope routines::memory limit exceeded' : '';
    throw coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${reason}`);
  }
  return () => Buffer.from(binding.scrypt(...secrets, keylen, N, r, p));
}

/** @param {string} what @param {(...args: any[]) => () => Buffer} prepare @param {any[]} args the callback last */
function onPool(what, prepare, args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const work = prepare(...args);
  check.validateFunction(callback, 'callback');
  trip(what, () => callback(null, work()), callback);
}

/** @param {any} first @param {any} second */
function timingSafeEqual(first, second) {
  const [one, other] = [first, second].map((each, index) => {
    if (!ArrayBuffer.isView(each) && !(each instanceof ArrayBuffer)) {
      throw coded(
        TypeError,
        'ERR_INVALID_ARG_TYPE',
        `The "buf${index + 1}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`,
      );
    }
    return toBytes(each, 'buf');
  });
  if (one.length !== other.length)
    throw coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  return one.equals(other);
}

module.exports = {
  Hash,
  Hmac,
  hash,
  timingSafeEqual,
  getHashes: () => [...HASHES],
  createHash: (/** @type {string} */ algorithm, /** @type {unknown} */ options) => Hash(algorithm, options),
  createHmac: (/** @type {string} */ algorithm, /** @type {unknown} */ key, /** @type {unknown} */ options) =>
    Hmac(algorithm, key, options),
  pbkdf2: (/** @type {any[]} */ ...args) => onPool('crypto.pbkdf2', preparePbkdf2, args),
  pbkdf2Sync: (/** @type {any[]} */ ...args) => preparePbkdf2(...args)(),
  scrypt: (/** @type {any[]} */ ...args) => onPool('crypto.scrypt', prepareScrypt, args),
  scryptSync: (/** @type {any[]} */ ...args) => prepareScrypt(...args)(),
};
