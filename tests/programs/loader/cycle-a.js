exports.before = true;
exports.seen = Object.keys(require('./cycle-b.js').first).join();
