// Paths are from the project's root: `make lint-js`.
'use strict';
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  { ignores: ['build/', '.deps/', 'tests/cases/', 'tests/races/', 'tests/programs/loader/'] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 'latest', globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  { files: ['**/*.js', '**/*.cjs'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['src/view/**', 'tests/page/**'], languageOptions: { globals: { ...globals.browser, loopsimEditor: 'readonly' } } },
  // These files define Node's globals.
  { files: ['src/js/**'], rules: { 'no-redeclare': ['error', { builtinGlobals: false }] } },
];
