// Every hash, with keys, passwords and salts of the sizes at which HMAC changes its ways.
const crypto = require('node:crypto');

const names = 'md5 ripemd160 sha1 sha224 sha256 sha384 sha512 sha3-224 sha3-256 sha3-384 sha3-512'.split(' ');
for (const name of names) {
  const all = crypto.createHash(name);
  for (const size of [0, 1, 64, 65, 128, 129, 144, 145, 100000]) {
    const text = 'k'.repeat(size);
    all.update(crypto.createHmac(name, text).update(text).digest());
    all.update(crypto.pbkdf2Sync(text, text, 3, 1 + (size % 200), name));
    all.update(crypto.pbkdf2Sync(text, '', 1, 70, name));
  }
  console.log(name, all.digest('hex'));
}
console.log(crypto.scryptSync('', '', 20, { N: 4 }).toString('hex'));
