const http = require('http');

const server = http.createServer((req, res) => {
  const { pathname, searchParams } = new URL(req.url, `http://${req.headers.host}`);
  let body = '';
  req.on('data', (chunk) => (body += chunk));
  req.on('end', () => {
    res.writeHead(200, { 'Content-Type': 'application/json' });
    res.end(JSON.stringify({ method: req.method, pathname, name: searchParams.get('name'), body }));
  });
});
server.listen(0, '127.0.0.1', async () => {
  console.log('Server running');
  const url = `http://127.0.0.1:${server.address().port}/hello?name=Ada`;
  const response = await fetch(url, { method: 'POST', body: 'hi' });
  console.log(response.status, response.headers.get('content-type'), await response.json());
  http.get(url, (res) => res.on('data', (data) => process.stdout.write(data + '\n')).on('end', () => {
    server.close(() => console.log('closed'));
    server.closeAllConnections();
  }));
});
