// Stacks, the wording of errors, and the built-ins that the engine lacks.
const attempt = (run) => {
  try {
    run();
  } catch (error) {
    console.log(`${error.name}: ${error.message.split('\n')[0]}`);
  }
};
const nothing = undefined;
const box = { inner: {} };
attempt(() => nothing.field);
attempt(() => (nothing.field = 1));
attempt(() => box.inner.missing(1));
attempt(() => eval('undeclared'));
attempt(() => eval('early; let early;'));
attempt(() => Object.keys(nothing));
attempt(() => JSON.stringify((box.self = box)));
attempt(() => new Array(-1));
attempt(() => new Date(NaN).toISOString());
attempt(() => [].reduce(attempt));
attempt(function recurse() {
  recurse();
});

const frame = (error, depth) => error.stack.split('\n')[depth].replace(__dirname, '').replace(/:\d+\)$/, ')');
class Special extends TypeError {}
function make() {
  return new Special('made');
}
console.log(make().stack.split('\n')[0], frame(make(), 1));

function inner(target) {
  Error.captureStackTrace(target, inner);
  return target;
}
function outer() {
  return inner.call(null, { name: 'Plain', message: 'object' });
}
console.log(outer().stack.split('\n')[0], frame(outer(), 1));

Error.stackTraceLimit = 2;
console.log(make().stack.split('\n').length);
Error.prepareStackTrace = (_error, sites) => sites;
const [site] = make().stack;
Error.prepareStackTrace = undefined;
console.log(site.getFunctionName(), site.getFileName() === __filename, site.getLineNumber(), site.isEval());

class Day extends Date {}
const day = new Day(2024, 1, 29, 15, 4, 5);
console.log(day instanceof Day, day instanceof Date, day.getTimezoneOffset(), String(day), typeof Date());
console.log(day.toLocaleDateString(), (1234567.891).toLocaleString(), (100).toLocaleString());
console.log(['b', 'B', 'a1', 'A', '_z', 'a'].sort((one, other) => one.localeCompare(other)).join());
console.log(typeof Symbol.dispose, new WeakRef({ kept: true }).deref().kept, -0, 1e21, null, undefined, '\ud800');
Array.fromAsync([Promise.resolve(1), 2], (item) => item * 2).then((items) => console.log(items.join()));
