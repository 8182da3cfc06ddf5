const show = require('./support/show');
const url = require('url');
const querystring = require('querystring');
const path = require('path');
const events = require('events');

show(
  () => new URL('../b c?x=1&y=é#h', 'https://user:pw@Example.com:443/a/z/'),
  () => [new URL('http://münchen.de').host, url.domainToUnicode('xn--mnchen-3ya.de'), URL.canParse('nope'), JSON.stringify(new URL('a:b'))],
  () => new URL('nope'),
  () => [`${new URLSearchParams({ a: 'b c', d: '&' })}`, new URLSearchParams('a=1&a=2').getAll('a')],
  () => url.parse('http://a:b@host:80/p/a?x=1&x=2#h', true),
  () => [url.parse('/a?b').path, url.format({ host: 'h', protocol: 'http', query: { a: [1, 2] } }), url.resolve('/a/b', 'c')],
  () => [url.pathToFileURL('/a b/#c%').href, url.fileURLToPath('file:///a%20b'), url.urlToHttpOptions(new URL('http://u:p@[::1]:8/x?y'))],
  () => [querystring.parse('a=1&a=2&b=%zz+c&&d&e==f'), querystring.stringify({ a: [1, null], 'b c': 'é', d: {} })],
  () => [path.join('a', '..', 'b/'), path.relative('/a/b', '/a/c'), path.parse('/a/b.tar.gz'), path.format({ name: 'a', ext: 'b' }), path.basename('a.js', '.js')],
  () => path.resolve('a', 1),
  () => [btoa('é'), atob('6Q=='), new TextEncoder().encode('é'), new TextDecoder().decode(Uint8Array.of(0xef, 0xbb, 0xbf, 0x41, 0xff))],
  () => atob('*'),
  () => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(0xc3)),
  () => structuredClone({ date: new Date(0), map: new Map([[1, new Set([2])]]), bytes: Buffer.alloc(1), list: [1, new (class A { a = 1; })()] }),
  () => structuredClone({ f() {} }),
  () => { const { name, code, message } = AbortSignal.abort().reason; return [name, code, message, DOMException.TIMEOUT_ERR]; },
  () => new events().emit('error', 'text'),
  () => new events().on('x'),
);

const target = new EventTarget();
const controller = new AbortController();
target.addEventListener('x', (event) => console.log('once', event.detail, event.target === target), { once: true });
target.addEventListener('x', { handleEvent: (event) => event.preventDefault() }, { signal: controller.signal });
console.log(target.dispatchEvent(new CustomEvent('x', { detail: 1, cancelable: true })));
AbortSignal.any([controller.signal]).onabort = (event) => console.log('follower', event.target.reason);
controller.signal.onabort = () => console.log('source');
controller.abort('why');
console.log(target.dispatchEvent(new Event('x', { cancelable: true })));

(async () => {
  const emitter = new events({ captureRejections: true });
  emitter.on('x', async () => Promise.reject(new Error('captured')));
  emitter.emit('x');
  console.log((await events.once(emitter, 'error'))[0].message);
  setImmediate(() => [1, 2].forEach((n) => emitter.emit('n', n)));
  for await (const [n] of events.on(emitter, 'n')) if (console.log(n) || n === 2) break;
  setTimeout(() => {}, 50);
  await events.once(emitter, 'never', { signal: AbortSignal.timeout(1) }).catch((error) => console.log(error.code, error.cause.name));
  const blob = new Blob(['a', Buffer.from('é')], { type: 'Text/Plain' });
  console.log(await blob.text(), blob.type);
  for await (const text of blob.stream().pipeThrough(new TextDecoderStream())) console.log(text);
  const { Readable } = require('stream');
  console.log(await require('stream/consumers').json(Readable.fromWeb(Readable.toWeb(Readable.from(['[1,', '2]'])))));
  console.log(await Readable.from([1, 2, 3]).map((n) => n * 2).filter((n) => n > 2).toArray());
})();
console.log(new Response('body').body, new TransformStream());
