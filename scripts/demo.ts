// `npm run demo`: imports three samples into a scratch library, and asks about them as an assistant would.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { PDFDocument } from 'pdf-lib';
import { COMMAND_FILE, PACKAGE_ROOT } from '../src/platform/package.js';

const QUESTIONS = ['Qual organela produz ATP?', 'Quando os portos foram abertos?', 'What makes a good flashcard?'];

const sample = (name: string) => join(PACKAGE_ROOT, 'scripts/samples', name);

/** Each block of the text becomes a page, under its first line. */
async function typeset(title: string, text: string) {
  const pdf = await PDFDocument.create();
  pdf.setTitle(title);
  for (const block of text.trim().split('\n\n')) {
    const [heading = '', ...body] = block.split('\n');
    const page = pdf.addPage();
    page.drawText(heading, { x: 60, y: 760, size: 20 });
    page.drawText(body.join('\n\n'), { x: 60, y: 720, size: 12, lineHeight: 16, maxWidth: 470 });
  }
  return pdf.save();
}

const folder = mkdtempSync(join(tmpdir(), 'lembra-demo-'));
// Nothing else is inherited, so that the demo cannot reach a real installation.
const env = { LEMBRA_DATA_DIR: join(folder, 'data') };
const lembra = (...args: string[]) =>
  execFileSync(process.execPath, [COMMAND_FILE, ...args, '--json'], { env, encoding: 'utf8' });
const client = new Client({ name: 'lembra-demo', version: '1' });
try {
  const book = join(folder, 'biologia-celular.pdf');
  writeFileSync(book, await typeset('Biologia celular', readFileSync(sample('biologia-celular.txt'), 'utf8')));
  console.log('Importing a PDF, the captions of a lecture and a web page...');
  lembra('import', book, sample('aula-de-historia.vtt'), sample('spaced-repetition.html'));
  const { token } = JSON.parse(lembra('token', 'create'));
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [COMMAND_FILE, 'mcp'],
      env: { ...env, LEMBRA_TOKEN: token },
    }),
  );
  for (const query of QUESTIONS) {
    const { structuredContent } = await client.callTool({ name: 'buscar_memorias', arguments: { query, limite: 1 } });
    const [best] = (structuredContent as { resultados: { trecho: string; citacao: { rotulo: string } }[] }).resultados;
    console.log(`\n? ${query}\n${best?.trecho.replace(/^/gm, '  ')}\n  [${best?.citacao.rotulo}]`);
  }
  console.log('\nThose answers came over MCP. Run "npm start" to make a library of your own.');
} finally {
  await client.close();
  rmSync(folder, { recursive: true, force: true });
}
