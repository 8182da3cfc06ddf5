'use strict';

module.exports = { performance: require('internal/performance').performance };
require('internal/refuse').refuseRest(module.exports, 'perf_hooks', [
  'Performance',
  'PerformanceEntry',
  'PerformanceMark',
  'PerformanceMeasure',
  'PerformanceObserver',
  'PerformanceObserverEntryList',
  'PerformanceResourceTiming',
  'constants',
  'createHistogram',
  'eventLoopUtilization',
  'monitorEventLoopDelay',
  'timerify',
]);
