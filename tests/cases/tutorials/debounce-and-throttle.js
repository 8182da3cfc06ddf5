function debounce(fn, delay) {
  let id;
  return function (...args) {
    clearTimeout(id);
    id = setTimeout(() => fn.apply(this, args), delay);
  };
}
function throttle(fn, limit) {
  let waiting = false;
  return (...args) => {
    if (waiting) return;
    fn(...args);
    waiting = true;
    setTimeout(() => (waiting = false), limit);
  };
}
const search = debounce((text) => console.log('search', text), 300);
const scroll = throttle((y) => console.log('scroll', y), 200);
let count = 0;
const typing = setInterval(() => {
  search('hello'.slice(0, ++count));
  scroll(count);
  if (count === 5) clearInterval(typing);
}, 100);
