const show = require('./support/show');
const { StringDecoder } = require('string_decoder');
const { isUtf8 } = require('buffer');

for (const encoding of ['utf8', 'latin1', 'ascii', 'utf16le', 'hex', 'base64', 'base64url']) {
  for (const text of ['', 'aé中😀', 'x\ud800y', 'fF0a1', 'QU JD\nRA==', '-_+/']) {
    console.log(encoding, Buffer.from(text, encoding));
  }
  const bytes = Buffer.from('e4b8adf09f9880ff41e4b8c0afeda08000', 'hex');
  const decoder = new StringDecoder(encoding);
  console.log(JSON.stringify([bytes.toString(encoding), [...bytes].map((byte) => decoder.write(Buffer.of(byte))), decoder.end()]));
}
const hello = () => Buffer.from('hello world');
const written = (method, ...args) => {
  const buffer = Buffer.alloc(8);
  return [buffer[method](...args), buffer];
};
show(
  () => [Buffer.byteLength('é😀'), Buffer.byteLength('aGk=', 'base64'), isUtf8(Buffer.of(0xff)), Buffer.isBuffer(hello().subarray(1))],
  () => [hello().indexOf('o'), hello().lastIndexOf('o'), hello().indexOf('o', -4), hello().indexOf(119), hello().includes('z'), hello().indexOf('', 99)],
  () => [Buffer.concat([hello(), hello()], 13), Buffer.alloc(5, 'ab'), Buffer.alloc(60), Buffer.from([257, -1]), Buffer.from(hello().toJSON())],
  () => [hello().compare(Buffer.from('i')), hello().equals(hello()), hello().toString('utf8', 3, 5), hello().slice(-3), hello().map((x) => x + 1)],
  () => written('write', 'a中中中'),
  () => written('write', 'abcd', 6, 'hex'),
  () => written('writeUInt32BE', 0xdeadbeef, 2),
  () => written('writeIntLE', -2, 1, 5),
  () => written('writeBigUInt64LE', 2n ** 64n - 1n),
  () => written('writeDoubleBE', 1.5),
  () => [hello().readInt16LE(1), hello().readUIntBE(0, 6), Buffer.of(255, 254).readIntBE(0, 2), hello().readBigInt64BE()],
  () => written('writeUInt8', 256),
  () => written('writeInt16BE', 1, 7),
  () => written('writeBigInt64BE', 2n ** 63n),
  () => Buffer.from(5),
  () => Buffer.from('a', 'nope'),
  () => Buffer.alloc(-1),
  () => Buffer.concat([hello(), 'x']),
  () => [hello().copy(Buffer.alloc(4), 1, 2), Buffer.from('abcd').swap16(), { nested: Buffer.from('a') }],
);
