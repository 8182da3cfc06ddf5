// An HTTP client: JSON, a redirect, gzip, an error status and a timeout.
const http = require('http');
const zlib = require('zlib');
const axios = require('axios');

const server = http.createServer((req, res) => {
  const { pathname, searchParams } = new URL(req.url, 'http://localhost');
  if (pathname === '/user')
    res.setHeader('content-type', 'application/json').end(JSON.stringify({ id: searchParams.get('ID') }));
  else if (pathname === '/echo') req.pipe(res);
  else if (pathname === '/old') res.writeHead(302, { location: '/user?ID=7' }).end();
  else if (pathname === '/packed') res.setHeader('content-encoding', 'gzip').end(zlib.gzipSync('unpacked'));
  else if (pathname !== '/slow') res.writeHead(404).end();
});

server.listen(0, '127.0.0.1', async () => {
  const client = axios.create({ baseURL: `http://127.0.0.1:${server.address().port}`, proxy: false });
  client.interceptors.response.use((response) => [response.status, response.data]);
  console.log(await client.get('/user', { params: { ID: 12345 } }));
  console.log(await client.post('/echo', { firstName: 'Fred' }));
  console.log(await client.get('/old'));
  console.log(await client.get('/packed'));
  await client.get('/missing').catch((error) => console.log(error.code, error.message));
  await client.get('/slow', { timeout: 50 }).catch((error) => console.log(error.code, error.message));
  server.close();
});
