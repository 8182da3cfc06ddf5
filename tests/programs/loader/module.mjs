import { once } from 'node:events';
import { createRequire } from 'module';
import { kind } from 'dual';
import plain, { nested } from 'plain';
import scoped from '@scope/typed';
import { bump, count } from '#counter';
import data from './data.json' with { type: 'json' };
import { waited } from './esm/awaits.js';
import { line } from './typed.mts';

console.log(typeof once, kind, nested, plain.nested, scoped, bump(), count, data.answer, waited, line({ x: 1 }));
console.log(createRequire(import.meta.url)('dual').kind, import.meta.url.endsWith('/loader/module.mjs'));
console.log(import.meta.resolve('./absent.js').endsWith('/loader/absent.js'), import.meta.filename.startsWith('/'));
console.log((await import('./esm/counter.mjs?again')).count);
for (const specifier of ['absent', './folder', './cycle-a', './data.json', './esm/throws.js', './esm/broken.js']) {
  for (const time of [1, 2]) {
    await import(specifier).catch((error) => console.log(specifier, time, error.code ?? error.message));
  }
}
