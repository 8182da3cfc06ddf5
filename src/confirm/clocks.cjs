// From outside, a script's read of the precise clock looks like the thousands that V8 makes. So each is preceded
// by a read of the wall clock, where lagclock.so can place a stall. What the script is given stays Node's own.
'use strict';

const wallTime = Date.now;
// On Node 18, one of these clocks reads another.
let isReading = false;

/** @param {any} owner @param {string} name */
function mark(owner, name) {
  const value = new Proxy(owner[name], {
    apply(read, self, values) {
      if (isReading) return Reflect.apply(read, self, values);
      wallTime();
      isReading = true;
      try {
        return Reflect.apply(read, self, values);
      } finally {
        isReading = false;
      }
    },
  });
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

mark(process.hrtime, 'bigint');
mark(process, 'hrtime');
mark(process, 'uptime');
mark(performance, 'now');
