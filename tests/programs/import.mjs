import './loader/module.mjs';
