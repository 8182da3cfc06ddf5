// A logger, with a console and a file.
const fs = require('fs');
const winston = require('winston');

const file = new winston.transports.File({ filename: 'logs/error.log', level: 'error' });
const logger = winston.createLogger({
  level: 'info',
  format: winston.format.combine(winston.format.splat(), winston.format.json()),
  defaultMeta: { service: 'user-service' },
  transports: [file, new winston.transports.Console({ format: winston.format.simple() })],
});

logger.info('Hello %s', 'world');
logger.debug('not shown');
logger.child({ requestId: '451' }).error('Payment failed', { amount: 12 });
file.on('finish', () => console.log('in the file:', fs.readFileSync('logs/error.log', 'utf8').trim()));
logger.end();
