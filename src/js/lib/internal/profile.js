// The simulated version of Node: a row of src/loop/profile.h, with its flags in camel case.
'use strict';

module.exports = require('binding/process').profile;
