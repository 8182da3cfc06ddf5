// A cache whose entries expire, and which fetches what it lacks.
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';

const cache = new LRUCache({
  max: 2,
  ttl: 200,
  dispose: (value, key, reason) => console.log('dispose', key, reason),
  fetchMethod: async (key, stale, { signal }) => {
    console.log('fetching', key);
    return sleep(10, key.toUpperCase(), { signal });
  },
});

cache.set('a', 1).set('b', 2).get('a');
cache.set('c', 3);
console.log([...cache.keys()]);
console.log(await Promise.all([cache.fetch('d'), cache.fetch('d')]));
await sleep(300);
console.log(cache.get('d'), cache.has('c'));
