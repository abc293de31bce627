import { expect, test } from 'vitest';
import { asLembraError } from '../../src/platform/errors.js';

test.for([
  ['ENOTFOUND', 'getaddrinfo ENOTFOUND postgres', /cannot be reached/],
  ['EAI_AGAIN', 'getaddrinfo EAI_AGAIN postgres', /cannot be reached/],
  ['EHOSTUNREACH', 'connect EHOSTUNREACH', /cannot be reached/],
  ['53300', 'sorry, too many clients already', /cannot be reached/],
  ['ERR_SQLITE_ERROR', 'database is locked', /cannot be reached/],
  ['53100', 'não foi possível estender o arquivo', /disk is full/],
  ['EDQUOT', 'EDQUOT: disk quota exceeded, write', /disk is full/],
])('%s is a fault that passes, so a job waits for it', ([code, message, shown]) => {
  const error = asLembraError(Object.assign(new Error(message), { code }));
  expect([error.code, error.message]).toEqual(['unavailable', expect.stringMatching(shown)]);
});

test("a user's words in a driver's message do not pass for a full disk", () => {
  expect(asLembraError(new Error('invalid input: "the disk is full"')).code).toBe('server_error');
});
