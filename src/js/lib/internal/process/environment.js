// process.env holds what --env gave, and nothing of the real environment.
'use strict';

/** @type {Record<string, string>} */
const variables = {};
for (const setting of require('binding/process').environment) {
  const equals = setting.indexOf('=');
  variables[setting.slice(0, equals)] = setting.slice(equals + 1);
}

exports.env = new Proxy(variables, {
  set(target, name, value) {
    if (name === 'TZ' && !/^(Etc\/)?(UTC|GMT)$/.test(value))
      require('internal/refuse').refuse('a time zone other than UTC');
    return Reflect.set(target, name, `${value}`);
  },
});
