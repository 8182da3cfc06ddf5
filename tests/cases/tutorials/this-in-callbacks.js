const user = {
  name: 'Ada',
  greet() {
    setTimeout(function () { console.log('function:', this.name, this.constructor.name); }, 0);
    setTimeout(() => console.log('arrow:', this.name), 0);
    setImmediate(function () { console.log('immediate:', this.constructor.name); });
    process.nextTick(function () { console.log('tick:', this === globalThis, this === undefined); });
  },
};
user.greet();
console.log(this, typeof module, require.main === module);
const timer = setTimeout(() => {}, 10);
console.log(typeof timer, timer.hasRef(), timer._idleTimeout, timer._destroyed, timer._repeat);
clearTimeout(timer);
console.log(timer._destroyed, timer._idleTimeout);
