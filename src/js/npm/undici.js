// The part of undici that Node's global fetch is made of.
'use strict';

module.exports = {
  fetch: require('undici/lib/web/fetch').fetch,
  FormData: require('undici/lib/web/fetch/formdata').FormData,
  Headers: require('undici/lib/web/fetch/headers').Headers,
  Request: require('undici/lib/web/fetch/request').Request,
  Response: require('undici/lib/web/fetch/response').Response,
};
