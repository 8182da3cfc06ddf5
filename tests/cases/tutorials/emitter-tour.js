const EventEmitter = require('events');

class Ticker extends EventEmitter {
  start() {
    process.nextTick(() => this.emit('start'));
    let n = 0;
    const id = setInterval(() => (++n > 2 ? (clearInterval(id), this.emit('error', new Error('boom'))) : this.emit('tick', n)), 20);
    return this;
  }
}
const ticker = new Ticker().start();
ticker.on('newListener', (name) => console.log('adding', name));
ticker.once('start', () => console.log('started'));
ticker.on('tick', function onTick(n) { console.log('tick', n, this === ticker); });
ticker.prependOnceListener('tick', () => console.log('first'));
console.log(ticker.eventNames(), ticker.listeners('tick'));
console.log(new EventEmitter().on('greet', function greet() {}));
process.on('warning', (warning) => console.log(warning.name, warning.message));
for (let i = 0; i < 11; i++) ticker.on('leak', () => {});
