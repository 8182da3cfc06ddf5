// A web framework with plugins, hooks and compiled schemas.
const fastify = require('fastify')();

const schema = {
  body: { type: 'object', required: ['name'], properties: { name: { type: 'string' } } },
  response: { 200: { type: 'object', properties: { hello: { type: 'string' } } } },
};
fastify.addHook('onClose', async () => console.log('closing'));
fastify.get('/', async () => ({ hello: 'world' }));
fastify.register(
  async (api) => api.post('/greet', { schema }, async ({ body }) => ({ hello: body.name, hidden: true })),
  { prefix: '/v1' },
);

async function main() {
  const address = await fastify.listen({ host: '127.0.0.1', port: 0 });
  for (const body of ['{"name":"Ada"}', '{}']) {
    const response = await fetch(`${address}/v1/greet`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    console.log(response.status, await response.json());
  }
  console.log((await fastify.inject('/')).json());
  await fastify.close();
}
main();
