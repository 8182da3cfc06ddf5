'use strict';

module.exports = { ...require('internal/performance') };
require('internal/refuse').refuseRest(module.exports, 'perf_hooks', [
  'Performance',
  'PerformanceObserverEntryList',
  'PerformanceResourceTiming',
  'constants',
  'createHistogram',
  'eventLoopUtilization',
  'monitorEventLoopDelay',
  'timerify',
]);
