// Whatever could let the machine's locale, time zone or folder show.
const fs = require('node:fs');
const crypto = require('node:crypto');
const now = new Date();
console.log(now, String(now), now.toLocaleString(), new Date(2024, 6, 1).getTimezoneOffset());
console.log((1234.5).toLocaleString(), 'i'.toLocaleUpperCase(), ['z', 'a', 'I'].sort((a, b) => a.localeCompare(b)));
console.log(Math.random(), Math.sin(1e22), crypto.randomUUID(), process.pid, process.env, performance.now());
fs.readdir('.', (_error, names) => console.log(names, process.hrtime()));
fs.stat('values.js', (_error, stats) => console.log(stats));
setTimeout(() => console.log(require('node:zlib').gzipSync('text').toString('hex')), 2);
