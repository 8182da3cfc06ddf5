const { PerformanceObserver, performance } = require('node:perf_hooks');

setImmediate(() => console.log('immediate before'));
const observer = new PerformanceObserver((list, self) => {
  console.log(list.getEntries().map((entry) => entry.name), list.getEntriesByType('measure'), self === observer);
  observer.disconnect();
  performance.mark('unheard', { startTime: 9 });
  new PerformanceObserver((later) => console.log(later.getEntries().length)).observe({ type: 'mark', buffered: true });
});
observer.observe({ entryTypes: ['mark', 'measure'] });
performance.mark('end', { startTime: 3 });
console.log(performance.mark('start', { startTime: 1 }) instanceof PerformanceMark);
console.log(JSON.stringify(performance.measure('work', 'start', 'end')));
setImmediate(() => console.log('immediate after'));

console.log(performance.now() > 0, process.uptime() > 0);
const memory = process.memoryUsage();
console.log(Object.keys(memory), memory.heapUsed < memory.heapTotal, process.memoryUsage.rss() > memory.heapTotal);
