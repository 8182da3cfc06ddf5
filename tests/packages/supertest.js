// Assertions on a server, with cookies and an upload.
const request = require('supertest');

function app(req, res) {
  if (req.url === '/login') res.setHeader('Set-Cookie', 'user=john');
  res.setHeader('Content-Type', 'application/json');
  let body = '';
  req.on('data', (chunk) => (body += chunk));
  req.on('end', () => res.end(JSON.stringify({ cookie: req.headers.cookie, file: /filename="(.*)"/.exec(body)?.[1] })));
}

async function main() {
  const agent = request.agent(app);
  await agent.post('/login').send({ name: 'john' }).expect('Content-Type', /json/).expect(200);
  console.log((await agent.get('/user')).body);
  console.log((await request(app).post('/').attach('avatar', __filename)).body);
  request(app).get('/').expect(404, (error) => console.log(error.message));
}
main();
