// One measurement for extraction.mjs: `node extraction-subject.mjs SUBJECT FILE...` prints it as JSON.
import { readFileSync } from 'node:fs';

const built = (path) => import(`../../dist/${path}.js`);

/** Each loads its libraries and gives a function from a file's bytes to its text. A refused file has none. */
const SUBJECTS = {
  async pdf() {
    const { Threads } = await built('src/platform/threads');
    const { readSettings } = await built('src/platform/settings');
    const { extract } = await built('workers/extractors/extract');
    const threads = new Threads(readSettings().threads);
    const options = { signal: new AbortController().signal, onProgress() {} };
    return async (file) => {
      // As the worker loads a file: its threads share the bytes.
      const bytes = new Uint8Array(new SharedArrayBuffer(file.length));
      bytes.set(file);
      await extract(threads, { bytes, name: 'book.pdf' }, options);
    };
  },
  async barePdf() {
    // Our threads load pdf.js within the measured time, so this does too.
    return async (bytes) => {
      const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
      const book = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
      for (let page = 1; page <= book.numPages; page++) await (await book.getPage(page)).getTextContent();
    };
  },
  async web() {
    const { readSource } = await built('workers/extractors/formats');
    await built('workers/extractors/web/page');
    return async (bytes) => (await readSource({ bytes, name: 'page.html' })).pages.map(({ text }) => text).join('\n');
  },
  async bareWeb() {
    const { JSDOM, VirtualConsole } = await import('jsdom');
    // jsdom misreads a page that does not declare its encoding, and the texts could not be compared.
    const { decode } = await built('src/platform/decode');
    const { Readability } = await import('@mozilla/readability');
    return async (bytes) => {
      const { window } = new JSDOM(decode(bytes), { virtualConsole: new VirtualConsole() });
      const text = new Readability(window.document).parse()?.textContent;
      window.close();
      return text;
    };
  },
};

const [subject, ...files] = process.argv.slice(2);
const read = await SUBJECTS[subject]();
const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
// The system's own figure for the peak starts at that of the parent process.
let peakMb = 0;
const sample = () => {
  peakMb = Math.max(peakMb, process.memoryUsage.rss() / 2 ** 20);
};
setInterval(sample, 20);
const texts = [];
for (const file of files) texts.push((await read(readFileSync(file)).catch(refused)) ?? '');
sample();
const { user, system } = process.cpuUsage(cpuAtStart);
const seconds = (performance.now() - start) / 1000;
const result = { seconds, cpuSeconds: (user + system) / 1e6, peakMb, texts };
process.stdout.write(JSON.stringify(result), () => process.exit());

/** A folder of real files has some that are locked or damaged. Any other fault must not pass for speed. */
function refused(error) {
  if (!/^(LembraError|PasswordException|InvalidPDFException)$/.test(error.constructor.name)) throw error;
}
