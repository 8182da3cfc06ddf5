// One made-up machine, the same everywhere.
'use strict';

const CPUS = 4;
const GIB = 2 ** 30;

/** Packages use these functions as strings too. @param {unknown} value */
function fixed(value) {
  const get = () => value;
  return Object.assign(get, { [Symbol.toPrimitive]: get });
}

const homedir = () => process.env.HOME ?? '/home/user';

/** @param {string} address @param {string} netmask @param {string} family @param {number} bits */
const loopback = (address, netmask, family, bits) => ({
  address,
  netmask,
  family,
  mac: '00:00:00:00:00:00',
  internal: true,
  cidr: `${address}/${bits}`,
});

module.exports = {
  EOL: '\n',
  devNull: '/dev/null',
  arch: fixed(process.arch),
  availableParallelism: fixed(CPUS),
  cpus: () =>
    Array.from({ length: CPUS }, () => ({
      model: 'loopsim',
      speed: 3000,
      times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
    })),
  endianness: fixed('LE'),
  freemem: fixed(8 * GIB),
  getPriority: fixed(0),
  homedir,
  hostname: fixed('loopsim'),
  loadavg: () => [0, 0, 0],
  machine: fixed('x86_64'),
  networkInterfaces: () => ({
    lo: [
      loopback('127.0.0.1', '255.0.0.0', 'IPv4', 8),
      { ...loopback('::1', 'ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff', 'IPv6', 128), scopeid: 0 },
    ],
  }),
  platform: fixed(process.platform),
  release: fixed('6.1.0'),
  tmpdir: () => (process.env.TMPDIR || process.env.TMP || process.env.TEMP || '/tmp').replace(/(.)\/$/, '$1'),
  totalmem: fixed(16 * GIB),
  type: fixed('Linux'),
  uptime: () => 3600 + process.uptime(),
  userInfo: () => ({ __proto__: null, uid: 1000, gid: 1000, username: 'user', homedir: homedir(), shell: '/bin/sh' }),
  version: fixed('#1 SMP'),
};
require('internal/lazy').lazy(module.exports, ['constants'], () => ({ constants: require('internal/os_constants') }));
require('internal/refuse').refuseRest(module.exports, 'os', ['setPriority']);
