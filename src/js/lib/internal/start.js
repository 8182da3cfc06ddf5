// The first file of every run: it sets the world up, and tells src/js/host.c how to enter the main program.
'use strict';

require('internal/language/setup');
require('internal/globals');

const { mainPath, mainSource } = require('binding/process');
const { formatOf } = require('internal/modules/packages');

exports.process = require('process');
exports.isModule = formatOf(mainPath, mainSource) === 'module';

const loader = require(exports.isModule ? 'internal/modules/esm' : 'internal/modules/commonjs');
exports.main = () => loader.runMain(mainPath);
