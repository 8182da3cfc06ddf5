// Bindings and the profile are C, and packages are bundled by the build, so the checker takes them on trust.
declare module 'binding/*';
declare module 'npm/*';
declare module 'internal/profile';
declare module 'undici/lib/*';
