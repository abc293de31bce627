import { randomBytes } from 'node:crypto';
import { loadFile, saveFile } from '../platform/files/save.js';
import { fileKey } from '../platform/files/store.js';
import type { Platform } from '../platform/platform.js';

/**
 * A PDF's password must reach a worker in another process, and then be gone. It travels as two random halves: one
 * in the job's row, one in a file that is removed when the import ends. What lingers in the database's log, a
 * snapshot or a backup is noise without that file.
 */
export interface SealedPassword {
  pad: string;
  masked: string;
}

const xor = (bytes: Uint8Array, pad: Uint8Array) => Buffer.from(bytes.map((byte, i) => byte ^ (pad[i] ?? 0)));

export async function sealPassword(platform: Platform, ownerId: string, password?: string) {
  if (!password) return undefined;
  // Filling hides the length.
  const plain = Buffer.from(password.padEnd(128, '\0'));
  const pad = randomBytes(plain.length);
  const { hash } = await saveFile(platform, ownerId, 'pads', [pad]);
  return { pad: hash, masked: xor(plain, pad).toString('base64') } satisfies SealedPassword;
}

export async function openPassword({ files }: Platform, ownerId: string, sealed?: SealedPassword) {
  const key = sealed && fileKey(ownerId, 'pads', sealed.pad);
  if (!key || !(await files.size(key))) return undefined;
  const plain = xor(Buffer.from(sealed.masked, 'base64'), await loadFile(files, key));
  return plain.toString().replaceAll('\0', '');
}

export async function forgetPassword({ files }: Platform, ownerId: string, sealed?: SealedPassword) {
  if (sealed) await files.remove(fileKey(ownerId, 'pads', sealed.pad));
}
