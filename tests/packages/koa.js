// A web framework, called with the global fetch.
const { Readable } = require('stream');
const Koa = require('koa');

const app = new Koa();
app.use(async (ctx, next) => {
  await next();
  ctx.set('X-Seen', ctx.method);
});
app.use((ctx) => {
  if (ctx.path === '/') ctx.body = 'Hello Koa';
  if (ctx.path === '/json') ctx.body = { query: ctx.query };
  if (ctx.path === '/stream') ctx.body = Readable.from(['one ', 'two']);
  if (ctx.path === '/old') ctx.redirect('/');
  if (ctx.path === '/secret') ctx.throw(401, 'Please log in');
});

const server = app.listen(0, '127.0.0.1', async () => {
  for (const path of ['/', '/json?a=1', '/stream', '/old', '/secret', '/nowhere']) {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`);
    console.log(path, response.status, response.headers.get('x-seen'), await response.text());
  }
  server.close();
});
