// node:test, as it behaves when a test file is run with plain `node`.
'use strict';

const { Root } = require('internal/test/root');

const root = new Root();

/** @param {boolean} isSuite @returns {any} */
function declarer(isSuite) {
  /** @param {object} overrides */
  const variant =
    (overrides) =>
    (/** @type {unknown[]} */ ...args) => {
      const parent = root.currentParent();
      const { finished } = parent.add(isSuite, args, overrides);
      // What is in a suite runs later, so there is nothing to wait for yet.
      return parent.isSuite ? Promise.resolve() : finished.promise;
    };
  return Object.assign(variant({}), {
    skip: variant({ skip: true }),
    todo: variant({ todo: true }),
    only: variant({ only: true }),
  });
}

const test = declarer(false);
const suite = declarer(true);
Object.assign(test, { test, it: test, suite, describe: suite });
for (const kind of ['before', 'after', 'beforeEach', 'afterEach']) {
  test[kind] = (/** @type {Function} */ body, /** @type {object} */ options) =>
    root.currentParent().addHook(kind, body, options);
}
require('internal/lazy').lazy(test, ['mock'], () => ({ mock: new (require('internal/test/mock').MockTracker)() }));

const { refuseRest } = require('internal/refuse');
test.assert = refuseRest({}, 'test.assert', ['register']);
test.snapshot = refuseRest({}, 'test.snapshot', ['setDefaultSnapshotSerializers', 'setResolveSnapshotPath']);
module.exports = refuseRest(test, 'test', ['expectFailure', 'getTestContext', 'run']);
