exports.first = { ...require('./cycle-a.js') };
