// Bindings and the profile are C, and packages are bundled by the build, so the checker takes them on trust.
declare module 'binding/*';
declare module 'npm/*';
declare module 'readable-stream/lib/*';
declare module 'internal/profile';
declare module 'undici/lib/*';
declare module 'undici-8/lib/*';
// The peers are installed only for `make bench`.
declare module '@sinonjs/fake-timers';
declare module 'fast-check';
