// events.EventEmitterAsyncResource.
'use strict';

const EventEmitter = require('events');
const { AsyncResource } = require('async_hooks');

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  /** @param {any} [options] */
  constructor(options) {
    super(options);
    const name = typeof options === 'string' ? options : (options?.name ?? new.target.name);
    this.#resource = Object.assign(new AsyncResource(name), { eventEmitter: this });
  }

  /** @param {string | symbol} type @param {unknown[]} args */
  emit(type, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, type, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncResource() {
    return this.#resource;
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }
}

module.exports = { EventEmitterAsyncResource };
