// Observables over timers and events, and the schedulers.
const { EventEmitter } = require('events');
const rx = require('rxjs');

const collect = (source) => rx.lastValueFrom(source.pipe(rx.toArray()));

async function main() {
  console.log(
    await collect(
      rx.interval(5).pipe(
        rx.filter((x) => x % 2 === 1),
        rx.map((x) => x + x),
        rx.take(3),
      ),
    ),
  );

  const input = new EventEmitter();
  const searches = collect(
    rx.fromEvent(input, 'key').pipe(
      rx.debounceTime(20),
      rx.switchMap(async (text) => `results for ${text}`),
      rx.take(1),
    ),
  );
  for (const text of ['r', 'rx', 'rxjs']) input.emit('key', text);
  console.log(await searches);

  const schedulers = ['asyncScheduler', 'asapScheduler', 'queueScheduler'];
  console.log(await collect(rx.merge(...schedulers.map((name) => rx.scheduled([name], rx[name])))));
  console.log(
    await collect(
      rx.NEVER.pipe(
        rx.timeout(10),
        rx.retry(2),
        rx.catchError((error) => rx.of(error.name)),
      ),
    ),
  );
}
main();
