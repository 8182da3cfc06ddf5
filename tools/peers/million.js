'use strict';
// A million timers of 1 to 1,000 ms.
let left = 1e6;
const fire = () => {
  if (--left === 0) console.log('done');
};
for (let i = 0; i < 1e6; i++) setTimeout(fire, 1 + ((i * 7919) % 1000));
