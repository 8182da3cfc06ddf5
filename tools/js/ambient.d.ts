// Bindings are C, and packages are bundled by the build, so the checker takes both on trust.
declare module 'binding/*';
declare module 'npm/*';
