// crypto: hashes, key derivation and random values. Ciphers, key pairs and signatures are refused.
'use strict';

const { lazy } = require('internal/lazy');
const { refuseRest } = require('internal/refuse');

const crypto = { ...require('internal/crypto/random'), constants: {}, getFips: () => 0 };

Object.defineProperty(crypto, 'pseudoRandomBytes', { value: crypto.randomBytes, writable: true, configurable: true });
lazy(crypto, ['subtle', 'webcrypto'], () => require('internal/crypto/web'));
lazy(crypto, ['KeyObject', 'createPrivateKey', 'createPublicKey', 'createSecretKey'], () => require('internal/crypto/keys'));
// prettier-ignore
lazy(crypto, ['Hash', 'Hmac', 'createHash', 'createHmac', 'getHashes', 'hash', 'pbkdf2', 'pbkdf2Sync', 'scrypt',
  'scryptSync', 'timingSafeEqual'], () => require('internal/crypto/hash'));
// prettier-ignore
refuseRest(crypto, 'crypto', ['Certificate', 'Cipheriv', 'Decipheriv', 'DiffieHellman', 'DiffieHellmanGroup', 'ECDH',
  'Sign', 'Verify', 'X509Certificate', 'argon2', 'argon2Sync', 'checkPrime', 'checkPrimeSync',
  'createCipheriv', 'createDecipheriv', 'createDiffieHellman', 'createDiffieHellmanGroup', 'createECDH',
  'createSign', 'createVerify', 'decapsulate',
  'diffieHellman', 'encapsulate', 'generateKey', 'generateKeyPair', 'generateKeyPairSync', 'generateKeySync',
  'generatePrime', 'generatePrimeSync', 'getCipherInfo', 'getCiphers', 'getCurves', 'getDiffieHellman', 'hkdf',
  'hkdfSync', 'privateDecrypt', 'privateEncrypt', 'publicDecrypt', 'publicEncrypt', 'randomUUIDv7', 'secureHeapUsed',
  'setEngine', 'setFips', 'sign', 'verify']);

module.exports = crypto;
