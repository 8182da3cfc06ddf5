'use strict';

const { defineConstants, defineInterface } = require('internal/web/interface');

/** The names that have a legacy code, from 1 up. */
const NAMES =
  `IndexSize DOMStringSize HierarchyRequest WrongDocument InvalidCharacter NoDataAllowed NoModificationAllowed
NotFound NotSupported InUseAttribute InvalidState Syntax InvalidModification Namespace InvalidAccess Validation
TypeMismatch Security Network Abort URLMismatch QuotaExceeded Timeout InvalidNodeType DataClone`.split(/\s/);

class DOMException extends Error {
  #name;
  #message;

  /** @param {string} [message] @param {any} [options] a name, or `{name, cause}` */
  constructor(message = '', options = 'Error') {
    const detailed = typeof options === 'object' && options !== null;
    super(undefined, detailed ? options : undefined);
    this.#name = `${detailed ? (options.name ?? 'Error') : options}`;
    this.#message = `${message}`;
  }

  get name() {
    return #name in this ? this.#name : 'Error';
  }

  get message() {
    return #message in this ? this.#message : '';
  }

  get code() {
    return NAMES.findIndex((name) => `${name}Error` === this.#name) + 1;
  }
}

defineInterface(DOMException);
const constantOf = (/** @type {string} */ name) =>
  `${name
    .replace('InUse', 'Inuse')
    .replace(/([a-z]|URL)([A-Z])/g, '$1_$2')
    .toUpperCase()}_ERR`;
defineConstants(DOMException, Object.fromEntries(NAMES.map((name, index) => [constantOf(name), index + 1])));

module.exports = { DOMException };
