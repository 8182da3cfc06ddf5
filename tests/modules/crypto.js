// Hashes, derived keys, and the shapes of random values.
const crypto = require('crypto');
const { Readable } = require('stream');
const { promisify } = require('util');

async function show(label, action) {
  try {
    console.log(label, await action());
  } catch (error) {
    console.log(label, error.name, error.code, error.message);
  }
}

async function main() {
  for (const name of ['md5', 'sha1', 'SHA-256', 'RSA-SHA224', 'sha384', 'sha512', 'sha3-256', 'ripemd160', 'nothing']) {
    await show(name, () =>
      crypto
        .createHash(name)
        .update('é')
        .update('ff', 'hex')
        .update(new Uint16Array([1]))
        .digest('base64url'),
    );
    await show(name, () =>
      crypto
        .createHmac(name, 'key'.repeat(name.length * 8))
        .update('text')
        .digest('hex'),
    );
  }
  const hash = crypto.createHash('md5').update('a');
  await show('copy', () => [hash.copy().update('b').digest(), hash.digest('hex'), hash instanceof crypto.Hash]);
  await show('twice', () => hash.digest());
  await show('number', () => crypto.createHash('md5').update(1));
  await show('once', () => [crypto.hash('sha1', ''), crypto.createHmac('sha1', '').digest('hex')]);
  await show('stream', () => Readable.from(['a', 'b']).pipe(crypto.createHash('md5').setEncoding('hex')).toArray());
  await show('pbkdf2', () => crypto.pbkdf2Sync('password', 'salt', 100, 70, 'sha512').toString('hex'));
  await show('pbkdf2', () => promisify(crypto.pbkdf2)('', Buffer.from('salt'), 2, 8, 'sha1'));
  await show('pbkdf2', () => crypto.pbkdf2Sync('password', 'salt', 0, 8, 'sha1'));
  await show('pbkdf2', () => crypto.pbkdf2Sync('password', 'salt', 1, 8, 'nothing'));
  await show('scrypt', () => crypto.scryptSync('password', 'NaCl', 40, { N: 64, r: 3, p: 2 }).toString('hex'));
  await show('scrypt', () => promisify(crypto.scrypt)('password', 'salt', 16));
  await show('scrypt', () => crypto.scryptSync('password', 'salt', 16, { N: 2 ** 20 }));
  await show('equal', () => [
    crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('a')),
    crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('b')),
  ]);
  await show('equal', () => crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('ab')));
  await show('uuid', () =>
    /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(globalThis.crypto.randomUUID()),
  );
  await show('bytes', async () => [
    (await promisify(crypto.randomBytes)(5)).length,
    crypto.randomBytes(16).equals(crypto.randomBytes(16)),
  ]);
  await show('bytes', () => crypto.randomBytes(-1));
  await show('fill', () => crypto.randomFillSync(Buffer.alloc(20), 2, 16).filter((byte, at) => at < 2 || at > 17));
  await show('int', async () => [
    new Set(Array.from({ length: 300 }, () => crypto.randomInt(-1, 2))).size,
    await promisify(crypto.randomInt)(1),
  ]);
  await show('int', () => crypto.randomInt(3, 3));
  await show('values', () => crypto.getRandomValues(new Float64Array(1)));
  await show('subtle', async () => Buffer.from(await crypto.subtle.digest('SHA-1', Buffer.from('a'))));
}

main();
