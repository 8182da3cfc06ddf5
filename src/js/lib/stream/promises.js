'use strict';

require('stream');
const parts = require('npm/readable-stream');

/** @param {any[]} streams the last may be options */
function pipeline(...streams) {
  return new Promise((resolve, reject) => {
    const { isIterable, isNodeStream, isWebStream } = parts.utils();
    const last = streams.at(-1);
    const isOptions =
      typeof last === 'object' && last && !isNodeStream(last) && !isIterable(last) && !isWebStream(last);
    const options = isOptions ? streams.pop() : undefined;
    /** @param {unknown} error @param {unknown} value */
    const settle = (error, value) => (error ? reject(error) : resolve(value));
    parts.pipeline().pipelineImpl(streams, settle, options);
  });
}

module.exports = { finished: parts.finished().finished, pipeline };
