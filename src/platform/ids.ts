import { randomBytes } from 'node:crypto';

/** Crockford's base 32: no letter that reads as a digit. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Five random bits a character. */
export const randomId = (length = 12) => Array.from(randomBytes(length), (byte) => ALPHABET[byte & 31]).join('');
