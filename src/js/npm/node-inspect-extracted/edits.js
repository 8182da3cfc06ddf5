// node-inspect-extracted is Node's inspect, made for browsers, where it must guess at types and cannot see into a
// promise. These edits hand it the engine's answers. It comes minified: n(NUMBER) loads one of its own modules.
'use strict';

const NOTE_OPTIONS = "require('internal/global_console'),require('binding/output').showPlainData()";

module.exports = {
  'dist/inspect.js': [
    [/,80\(t\)\{.*?(?=\},940\()/, ",80(t){t.exports=require('internal/util/primordials')"],
    [/=n\(38\)/g, "=require('internal/util/engine')"],
    [/=n\(124\)/g, "=require('internal/util/engine').types"],
    // The package follows Node 26, which marks a proxy.
    ['if(0!==s)for(let e=0;e<s;e++)u=', "if(require('internal/profile').major>=26)$&"],
    // Before Node 24, a symbol as a key is in brackets.
    ['s=t.stylize(e,"symbol")', "$&;if(require('internal/profile').major<24)s=`[${s}]`"],
    // The native printer knows only the usual options.
    [/("defaultOptions",\{__proto__:null,get:\(\)=>)(\w+),set:t=>\(/, `$1(${NOTE_OPTIONS},$2),set:t=>(${NOTE_OPTIONS},`],
    // Reading the global would load the URL parser. Ours prints itself.
    ['t.exports=URL', 't.exports=class{}'],
  ],
};
