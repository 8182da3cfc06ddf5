require('./loader/commonjs.js');
