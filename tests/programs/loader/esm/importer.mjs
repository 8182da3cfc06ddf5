export { leaf } from './leaf.js';
