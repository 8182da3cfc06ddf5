// An HTTP client on Node's streams: JSON, a form, a download and an abort.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { pipeline } from 'node:stream/promises';
import fetch from 'node-fetch';

const controller = new AbortController();
const server = http.createServer((req, res) => {
  if (req.url === '/echo') req.pipe(res.setHeader('content-type', req.headers['content-type']));
  else if (req.url === '/file') res.setHeader('set-cookie', ['a=1', 'b=2']).end('x'.repeat(100000));
  else controller.abort();
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const base = `http://127.0.0.1:${server.address().port}`;

const json = await fetch(`${base}/echo`, {
  method: 'post',
  body: '{"a":1}',
  headers: { 'Content-Type': 'application/json' },
});
console.log(json.ok, json.statusText, await json.json());
const form = await fetch(`${base}/echo`, { method: 'POST', body: new URLSearchParams({ a: 'b c' }) });
console.log(form.headers.get('content-type'), await form.text());

const file = await fetch(`${base}/file`);
await pipeline(file.body, fs.createWriteStream('download'));
console.log(file.headers.raw()['set-cookie'], fs.statSync('download').size);

await fetch(`${base}/hang`, { signal: controller.signal }).catch((error) => console.log(error.name));
server.close();
