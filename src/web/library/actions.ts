import { api } from '../api/client';
import { refresh } from '../api/queries';
import { upload } from '../imports/uploads';
import { words } from '../language/words';
import { ask, confirm } from '../ui/dialogs';
import { pickFiles } from '../ui/files';
import { notify, notifyError } from '../ui/notify';
import { showInLists } from './lists';
import type { Memory } from './memory';
import { t } from './messages';

type Collection = Memory['collections'][number];

/** Says whether the change went through. Either way, the screen then shows what the server holds. */
async function applied(change: Promise<unknown>) {
  const done = await change.then(() => true, notifyError);
  void refresh();
  return done === true;
}

/** Three at a time. Gives the ids of those that were changed, which after a failure are not all. */
async function changeEach(route: 'DELETE /memories/:id' | 'POST /memories/:id/restore', ids: string[]) {
  const rest = ids.values();
  const changed: Memory[] = [];
  const work = async () => {
    for (const id of rest) changed.push(await api(route, { id }));
  };
  const workers = [work(), work(), work()];
  await Promise.allSettled(workers);
  showInLists(changed);
  await applied(Promise.all(workers));
  return changed.map(({ id }) => id);
}

export const restore = (ids: string[]) => changeEach('POST /memories/:id/restore', ids);

export async function moveToBin(ids: string[]) {
  const moved = await changeEach('DELETE /memories/:id', ids);
  if (moved.length) notify(t.removed(moved.length), () => restore(moved));
  return moved.length === ids.length;
}

/** One memory of the bin, or all of them. */
export async function deleteForGood(memory?: Memory) {
  const question = { title: memory?.title ?? t.emptyBin, message: t.noWayBack, action: t.deleteForGood, danger: true };
  if (await confirm(question)) await applied(api('DELETE /bin', { id: memory?.id }));
}

export async function rename({ id, title: defaultValue }: Memory) {
  const field = { label: t.title, defaultValue, maxLength: 300 };
  const title = await ask({ title: t.rename, action: words.save, field });
  if (title) await applied(api('PATCH /memories/:id', { id, title }).then((memory) => showInLists([memory])));
}

export const importAgain = ({ id }: Memory, password?: string) =>
  applied(api('POST /memories/:id/retry', { id, password }).then(({ memory }) => showInLists([memory])));

export const askPassword = (message: string) =>
  ask({ title: t.enterPassword, message, action: t.unlock, field: { label: t.password, type: 'password' } });

export async function unlock(memory: Memory) {
  const password = await askPassword(t.passwordHint);
  if (password) await importAgain(memory, password);
}

export async function replaceFile({ id }: Memory) {
  const [file] = await pickFiles();
  if (file) upload([{ name: file.name, send: (options) => api('PUT /memories/:id/file', { id, file }, options) }]);
}

export async function renameCollection({ id, name: defaultValue }: Collection) {
  const field = { label: t.name, defaultValue, maxLength: 200 };
  const name = await ask({ title: t.renameCollection, action: words.save, field });
  if (name) await applied(api('PATCH /collections/:id', { id, name }));
}

export async function deleteCollection({ id, name }: Collection) {
  const question = { title: name, message: t.collectionStays, action: t.deleteCollection, danger: true };
  return (await confirm(question)) && applied(api('DELETE /collections/:id', { id }));
}
