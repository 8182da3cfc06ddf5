// process.env holds what --env gave, and nothing of the real environment.
'use strict';

const binding = require('binding/process');

/** @type {Record<string, string>} */
const variables = {};
for (const setting of binding.environment) {
  const equals = setting.indexOf('=');
  variables[setting.slice(0, equals)] = setting.slice(equals + 1);
}

exports.env = new Proxy(variables, {
  set(target, name, value) {
    if (name === 'TZ' && !/^(Etc\/)?(UTC|GMT)$/.test(value))
      require('internal/refuse').refuse('a time zone other than UTC');
    if (name === 'UV_THREADPOOL_SIZE') binding.sizePool(`${value}`);
    return Reflect.set(target, name, `${value}`);
  },
});
