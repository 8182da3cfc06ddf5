// 实现 LazyMan：链式调用，sleepFirst 最先执行
class LazyMan {
  #tasks = [];
  constructor(name) {
    this.#tasks.push(() => { console.log(`你好，我是${name}`); this.#next(); });
    setTimeout(() => this.#next());
  }
  #next() { this.#tasks.shift()?.(); }
  #nap(seconds) { return () => setTimeout(() => { console.log(`等待了${seconds}秒`); this.#next(); }, seconds * 100); }
  sleep(seconds) { this.#tasks.push(this.#nap(seconds)); return this; }
  sleepFirst(seconds) { this.#tasks.unshift(this.#nap(seconds)); return this; }
  eat(food) { this.#tasks.push(() => { console.log('吃', food); this.#next(); }); return this; }
}
console.log(new LazyMan('托尼').eat('午饭').sleepFirst(5).sleep(2).eat('晚饭'));
console.table([{ 名字: '托尼', 年龄: 30 }]);
