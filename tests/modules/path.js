// Every short path, through each function of `path`.
const path = require('path');
const { createHash } = require('crypto');

const paths = [''];
for (let i = 0; paths[i].length < 5; i++) paths.push(...[...'/.a'].map((letter) => paths[i] + letter));
paths.push('路径/../文件.txt', 'a\0b/c', `${'long/'.repeat(100)}../x.y`, '\ud800/é', '../../a/../..', '/ab/abc', '/ab/ab');
const few = paths.filter((text) => text.length !== 4 && text.length !== 5);
process.cwd = () => '/a/b';

const digest = (results) => createHash('md5').update(JSON.stringify(results)).digest('hex');
for (const name of ['normalize', 'isAbsolute', 'dirname', 'basename', 'extname', 'resolve', 'join']) {
  console.log(name, digest(paths.map((text) => path[name](text))));
}
for (const name of ['join', 'resolve', 'relative']) {
  console.log(name, digest(few.map((one) => few.map((other) => path[name](one, other)))));
}
console.log(digest(paths.map((text) => ['a', '.a', '.', 'a.a', ''].map((suffix) => path.basename(text, suffix)))));
console.log(path.resolve(), path.join(), path.resolve(1, '/a', '', 'b'));
for (const [name, ...args] of [['resolve', 'a', 1], ['join', 'a', null], ['relative', 'a'], ['basename', 1, 2]]) {
  try {
    path[name](...args);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
