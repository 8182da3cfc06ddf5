// What net and dns make of their arguments.
const net = require('net');
const dns = require('dns');
const ips = ['1.2.3.4', '01.2.3.4', '256.1.1.1', '::', '::1', '1::', '1::2::3', '::ffff:1.2.3.4', 'fe80::1%eth0',
  '1:2:3:4:5:6:7:8', '1:2:3:4:5:6:7::', '1:2:3:4:5:6:7', ':1', '1:2:3:4:5:6:7:1.2.3.4', 'g::', '', undefined];
console.log(ips.map((ip) => net.isIP(ip)).join(''));
const calls = [() => net.connect(), () => net.connect(70000), () => net.connect({ port: true }), () => net.createServer(1),
  () => net.createServer().listen({}), () => net.createServer().listen(-1), () => new net.Socket().setTimeout(-1),
  () => dns.lookup('localhost'), () => dns.lookup('localhost', 5, () => {}), () => dns.lookup(1, () => {})];
for (const call of calls) {
  try { call(); } catch (error) { console.log(error.name, error.code); }
}
const socket = net.Socket();
console.log(socket instanceof net.Stream, socket.readyState, socket.pending, socket.address(), net.Server().address());
socket.on('error', (error) => console.log(error.code)).on('close', (hadError) => console.log('close', hadError)).write('x');
dns.lookup('::1', { all: true }, console.log);
dns.promises.lookup('127.0.0.1').then(console.log).then(() => dns.promises.lookup('localhost', 4)).then(console.log);
require('util').promisify(dns.lookup)('127.0.0.2').then(console.log);
