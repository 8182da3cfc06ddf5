const fs = require('fs');

fs.mkdir('notes', (err) => {
  if (err) throw err;
  fs.writeFile('notes/a.txt', 'Hello', (err) => {
    if (err) throw err;
    fs.appendFile('notes/a.txt', ' World', () => {
      fs.readFile('notes/a.txt', (err, data) => {
        console.log(data, data.toString());
        fs.rename('notes/a.txt', 'notes/b.txt', () => {
          fs.readdir('notes', (err, files) => console.log(files));
          fs.readFile('notes/a.txt', 'utf8', (err) => console.log(err));
        });
      });
    });
  });
});
let content;
fs.readFile(__filename, 'utf8', (err, data) => { content = data; });
console.log('content is', content);
