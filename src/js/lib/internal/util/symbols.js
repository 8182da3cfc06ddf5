'use strict';

module.exports = {
  /** On a function whose callback gets several values: the names that util.promisify gives them. */
  kResultNames: Symbol('customPromisifyArgs'),
};
