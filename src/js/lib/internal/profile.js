// The simulated version of Node: a row of src/loop/profile.h, with its flags in camel case.
'use strict';

/** @type {any} */
const profile = require('binding/process').profile;

module.exports = profile;
