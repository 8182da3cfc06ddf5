// A zip file, written by yazl and read back as streams.
const fs = require('fs');
const yauzl = require('yauzl');
const yazl = require('yazl');

fs.writeFileSync('file1.txt', 'line\n'.repeat(20000));
const archive = new yazl.ZipFile();
archive.addFile('file1.txt', 'path/in/zipfile/file1.txt');
archive.addBuffer(Buffer.from('hello'), 'hello.txt');
archive.outputStream.pipe(fs.createWriteStream('output.zip')).on('close', unzip);
archive.end();

function unzip() {
  yauzl.open('output.zip', { lazyEntries: true }, (error, zipfile) => {
    if (error) throw error;
    zipfile.on('close', () => console.log('closed'));
    zipfile.on('entry', (entry) => {
      zipfile.openReadStream(entry, async (_error, stream) => {
        console.log(entry.fileName, entry.crc32, Buffer.concat(await stream.toArray()).length);
        zipfile.readEntry();
      });
    });
    zipfile.readEntry();
  });
}
