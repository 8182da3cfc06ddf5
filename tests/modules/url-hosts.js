// Hosts in Punycode and Unicode, and what a query escapes.
for (const input of [
  'http://xn--a/',
  'http://XN--bcher-kva.de/',
  'http://ß.de',
  'http://a b/',
  'http://bücher.de/?é\ud800 "\'<>`{}#x',
  "a://h/?'é ^|",
]) {
  console.log(URL.parse(input)?.href);
}
