// Packages call these constructors without `new`, so none can be an ES class.
'use strict';

/**
 * Makes `child` a subclass of `parent`, with the methods and accessors of `members`.
 * @param {Function} child @param {Function} parent @param {Record<string | symbol, any> & ThisType<any>} members
 */
function subclass(child, parent, members) {
  Object.setPrototypeOf(child, parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
  Object.defineProperties(child.prototype, Object.getOwnPropertyDescriptors(members));
}

module.exports = { subclass };
