import { spawnSync } from 'node:child_process';
import { accessSync, constants, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../../src/platform/package.js';

/** Ignored by git. `LEMBRA_SERVICES_DIR` moves it. */
export const SERVICES_FOLDER = process.env.LEMBRA_SERVICES_DIR ?? join(PACKAGE_ROOT, '.services');

const PACKAGES = {
  postgres: 'postgresql',
  'redis-server': 'redis-server',
  meilisearch: 'meilisearch',
  weed: 'seaweedfs',
};
export type Program = keyof typeof PACKAGES;

function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function onPath(name: string, more: string[] = []) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...more].filter(Boolean);
  return folders
    .map((folder) => join(folder, name))
    .find((path) => attempt(() => accessSync(path, constants.X_OK) ?? true));
}

/** Debian keeps PostgreSQL's server programs off the PATH. */
const debianFolders = () =>
  (attempt(() => readdirSync('/usr/lib/postgresql')) ?? [])
    .sort()
    .reverse()
    .map((version) => `/usr/lib/postgresql/${version}/bin`);

/** A server's program: the one installed here before, else the machine's, else one from conda-forge. */
export function findProgram(name: Program): string {
  const prefix = join(SERVICES_FOLDER, 'programs', PACKAGES[name]);
  const own = join(prefix, 'bin', name);
  const found = attempt(() => realpathSync(own)) ?? onPath(name, debianFolders());
  if (found) return found;
  const micromamba = onPath('micromamba');
  if (!micromamba) {
    throw new Error(
      `${name} is not on the PATH. Install it, or install micromamba, with which Lembra fetches it from conda-forge.`,
    );
  }
  console.error(`Installing ${PACKAGES[name]} from conda-forge into ${prefix}`);
  const args = [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--override-channels',
    '--channel',
    'conda-forge',
    PACKAGES[name],
  ];
  if (spawnSync(micromamba, args, { stdio: ['ignore', 2, 2] }).status !== 0)
    throw new Error(`micromamba could not install ${PACKAGES[name]}.`);
  return own;
}

/** Another program of the same package. */
export const beside = (program: string, name: string) => join(dirname(realpathSync(program)), name);
