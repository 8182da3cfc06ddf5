// A token also holds the seed of a script's random values.
const delay = Math.floor(Math.random() * 4);
setTimeout(() => console.log(`after ${delay} ms`), delay);
setTimeout(() => console.log('after 2 ms, always'), 2);
