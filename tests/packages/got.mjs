// An HTTP client, with retries, redirects, compression and a timeout.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import got from 'got';

let failures = 1;
const server = http.createServer(async (req, res) => {
  if (req.url === '/flaky') res.writeHead(failures-- > 0 ? 503 : 200).end('steady now');
  if (req.url === '/old') res.writeHead(302, { location: '/zipped' }).end();
  if (req.url === '/zipped') res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('unzipped'));
  if (req.url === '/anything') res.end(await text(req));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const client = got.extend({ prefixUrl: `http://127.0.0.1:${server.address().port}` });

console.log(await client.post('anything', { json: { hello: 'world' } }).json());
const { body, retryCount } = await client('flaky', { retry: { backoffLimit: 10, noise: 0 } });
console.log(body, retryCount);
console.log(await text(client.stream('old')));
await client('silent', { timeout: { request: 100 }, retry: { limit: 0 } }).catch((error) => console.log(error.code, error.message));
server.close();
