// Globals that a script may look for, but not use.
'use strict';

const { major } = require('internal/profile');
const { refuseRest, refusing } = require('internal/refuse');

const OBJECTS = {
  Intl: refuseRest({ ...require('internal/language/list_format') }, 'Intl', [
    'Collator', 'DateTimeFormat', 'DisplayNames', 'DurationFormat', 'Locale', 'NumberFormat',
    'PluralRules', 'RelativeTimeFormat', 'Segmenter', 'getCanonicalLocales', 'supportedValuesOf',
  ]),
  WebAssembly: refuseRest({}, 'WebAssembly', [
    'Global', 'Instance', 'Memory', 'Module', 'Table', 'compile', 'instantiate', 'validate',
  ]),
  crypto: refuseRest({}, 'crypto', ['getRandomValues', 'randomUUID']),
  navigator:
    major < 22
      ? undefined
      : { hardwareConcurrency: 4, language: 'en-US', languages: ['en-US'], platform: 'linux', userAgent: `Node.js/${major}` },
};

module.exports = new Proxy(OBJECTS, {
  get: (objects, name) => (name in objects ? Reflect.get(objects, name) : refusing(String(name))),
});
