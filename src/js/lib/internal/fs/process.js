// process.chdir, which is a call on the file system like any other.
'use strict';

const binding = require('binding/fs');
const { validateString } = require('internal/validators');
const { runNow } = require('internal/fs/drive');

/** @param {string} folder */
function chdir(folder) {
  validateString(folder, 'directory');
  /** @param {number} errno */
  const recover = (errno) => {
    throw require('internal/errors').systemError(-errno, 'chdir', { path: process.cwd(), dest: folder });
  };
  runNow({ call: binding.chdir, where: folder, recover });
}

module.exports = { chdir };
