import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { startApp } from '../support/app.js';
import { accessibilityFaults, PHONE, startBrowser } from '../support/browser.js';
import { signIn } from '../support/session.js';
import { press } from './gestures.js';

const app = await startApp();
const operator = await app.newUser();
const browser = startBrowser(app);

async function settingsFor(dialog, name) {
  await dialog.getByRole('tab', { name, exact: true }).click();
  return JSON.parse(await dialog.getByRole('tabpanel').locator('pre').textContent());
}

test('on localhost the page says that Claude is out of reach, and its stdio settings work as given', async () => {
  const page = await browser.open('/integrations', { cookies: await signIn(app, operator) });
  expect(await page.getByRole('note').textContent()).toMatch(/cannot reach 127\.0\.0\.1.*Claude Desktop/);
  await press(page, 'New key');
  await page.getByLabel('Name').fill('Desktop');
  expect(await accessibilityFaults(page)).toEqual([]);
  await press(page, 'Create');
  const dialog = page.getByRole('dialog');
  await dialog.getByText('Waiting for the first call').waitFor();
  await page.keyboard.press('Escape');

  const client = new Client({ name: 'desktop', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport((await settingsFor(dialog, 'Claude')).mcpServers.lembra));
  expect((await client.callTool({ name: 'list_workspaces', arguments: {} })).isError).toBeFalsy();
  await dialog.getByText('The first call has arrived').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('a token is shown once, obeys its scope and each change to it, and its calls are listed', async () => {
  const user = await app.newUser();
  const { id } = await user.importFile('Biologia.txt', 'A mitocôndria produz ATP.');
  await user.importFile('Química.txt', 'O ATP guarda energia.');
  const page = await browser.open('/integrations', { ...PHONE, colorScheme: 'dark', cookies: await signIn(app, user) });
  await press(page, 'New key');
  await page.getByLabel('Name').fill('Editor');
  await page.getByRole('radio', { name: 'Token' }).check();
  await page.getByLabel('Only the ones I choose').check();
  await page.getByLabel('Química').check();
  await press(page, 'Create');
  const { url, headers } = (await settingsFor(page.getByRole('dialog'), 'Cursor')).mcpServers.lembra;
  const secret = headers.Authorization.slice('Bearer '.length);
  await press(page, 'Done');
  expect([url, await page.content()]).toEqual([`${app.url}/mcp`, expect.not.stringContaining(secret)]);

  const titles = async () => (await app.search(secret, 'ATP')).map(({ titulo }) => titulo).sort();
  expect(await titles()).toEqual(['Química']);
  await app.rest(secret, 'abrir_contexto', { memoria_id: id });
  await page.getByText('Refused: memory not shared').waitFor();

  await press(page, 'Manage Editor');
  await page.getByRole('menuitem', { name: 'Change access' }).click();
  await page.getByLabel('Biologia').check();
  await press(page, 'Save');
  await page.getByText('Reads 2 memories').waitFor();
  expect(await titles()).toEqual(['Biologia', 'Química']);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);
});
