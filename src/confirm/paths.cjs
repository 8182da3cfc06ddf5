// fs.realpath takes a trip through the pool for each name in a path, and the copy that the script runs in lies
// deeper than the original. So the names that lead to the copy take none.
'use strict';

const fs = require('fs');

const root = `${__dirname}/root/`;

fs.lstat = new Proxy(fs.lstat, {
  apply(lstat, self, values) {
    const [path, callback] = [values[0], values.at(-1)];
    const isForRealpath = typeof path === 'string' && callback?.name === 'gotStat';
    if (isForRealpath && root.startsWith(`${path}/`)) return callback(null, fs.lstatSync(path));
    return Reflect.apply(lstat, self, values);
  },
});
