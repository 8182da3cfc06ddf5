// A logger, to standard output and to a file that it writes in the background.
const fs = require('fs');
const pino = require('pino');

const options = { base: null, timestamp: false, redact: ['user.password'] };
const logger = pino(options);
logger.info('hello %s', 'world');
logger.child({ a: 'property' }).warn({ user: { name: 'Ada', password: 'secret' } }, 'hello child!');

const destination = pino.destination({ dest: 'logs/app.log', mkdir: true, sync: false });
pino(options, destination).error({ amount: 12 }, 'payment failed');
destination.on('close', () => logger.info(fs.readFileSync('logs/app.log', 'utf8')));
destination.end();
