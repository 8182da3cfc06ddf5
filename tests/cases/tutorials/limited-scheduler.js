// Write a scheduler that runs at most two tasks at a time.
class Scheduler {
  constructor(limit) { this.limit = limit; this.running = 0; this.queue = []; }
  async add(task) {
    if (this.running >= this.limit) await new Promise((resolve) => this.queue.push(resolve));
    this.running++;
    try { return await task(); } finally {
      this.running--;
      this.queue.length && this.queue.shift()();
    }
  }
}
const timeout = (time) => new Promise((resolve) => setTimeout(resolve, time));
const scheduler = new Scheduler(2);
const addTask = (time, order) => scheduler.add(() => timeout(time)).then(() => console.log(order));
addTask(100, '1');
addTask(50, '2');
addTask(30, '3');
addTask(20, '4');
console.log(scheduler);
