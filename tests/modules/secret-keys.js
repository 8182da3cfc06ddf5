const crypto = require('node:crypto');

const key = crypto.createSecretKey('73656372', 'hex');
console.log(key instanceof crypto.KeyObject, key.type, key.symmetricKeySize, key.export(), key.export({ format: 'jwk' }));
console.log(key.equals(crypto.createSecretKey(Buffer.from('secr'))), require('node:util').types.isKeyObject(key));
console.log(crypto.createHmac('sha256', key).update('payload').digest('base64url'));
for (const make of [crypto.createPrivateKey, crypto.createPublicKey]) {
  try {
    make('secr');
  } catch (error) {
    console.log(error.code, error.message);
  }
}
