// In a browser setTimeout returns a number. What does it return in Node?
const timer = setTimeout(() => console.log('never'), 1000);
console.log(Object.keys(timer));
console.log(Object.getOwnPropertyNames(Object.getPrototypeOf(timer)));
clearTimeout(+timer);
const immediate = setImmediate(() => console.log('immediate'));
console.log(Object.keys(immediate));
try {
  setTimeout(console.log('called at once'), 1000);
} catch (error) {
  console.log(error.code, error.message);
}
