// The same parts of the release that is inside Node 26.
'use strict';

module.exports = {
  fetch: require('undici-8/lib/web/fetch').fetch,
  FormData: require('undici-8/lib/web/fetch/formdata').FormData,
  Headers: require('undici-8/lib/web/fetch/headers').Headers,
  Request: require('undici-8/lib/web/fetch/request').Request,
  Response: require('undici-8/lib/web/fetch/response').Response,
};
