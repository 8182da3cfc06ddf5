// With piped input, the second line passes before an awaited question is asked again; a callback is in time.
const { PassThrough } = require('stream');
const withText = (text) => { const input = new PassThrough(); input.write(text); return { input }; };
const awaited = require('readline/promises').createInterface(withText('a\nb\n'));
awaited.on('line', (line) => console.log('lost ' + line));
(async () => { console.log(await awaited.question('')); console.log(await awaited.question('')); })();
const called = require('readline').createInterface(withText('c\nd\n'));
called.question('', (first) => called.question('', (second) => console.log(first + second)));
