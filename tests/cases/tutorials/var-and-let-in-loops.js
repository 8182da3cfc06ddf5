// What does this print, and how would you fix it?
for (var i = 0; i < 3; i++) {
  setTimeout(function () { console.log('var', i); }, i * 100);
}
for (let j = 0; j < 3; j++) {
  setTimeout(() => console.log('let %d', j), j * 100);
}
for (var k = 0; k < 2; k++) setTimeout(console.log, 500, 'argument', k);
