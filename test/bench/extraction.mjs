// Extraction alone, against the libraries that it is built on. Each figure is taken in a new process.
import { execFile } from 'node:child_process';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { pdf, prose, webPage } from '../support/documents.js';

const SUBJECT = fileURLToPath(new URL('extraction-subject.mjs', import.meta.url));
const BOOK_PAGES = [200, 2000];
const WEB_PAGES = 30;

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1));

export const book = (pages) =>
  pdf(
    times(pages, (page) => [
      { text: `A made-up book ${page}`, y: 800 },
      { text: `Part ${page}`, y: 750, size: 16 },
      ...prose(48, page).match(/\S.{0,90}(?= |$)/g),
    ]),
  );

function article(seed) {
  const marked = (text) =>
    text.replace(/of (\w+)/g, 'of <a href="/$1">$1</a>').replace(/every (\w+)/g, 'every <em>$1</em>');
  const paragraph = (part) => (i) => `<p>${marked(prose(4, seed * 1000 + part * 10 + i))}</p>`;
  const parts = times(
    3 + (seed % 12),
    (part) => `<h2 id="p${part}">Part ${part}</h2>${times(4, paragraph(part)).join('')}`,
  );
  const menu = times(
    80,
    (i) => `<li class="item"><a href="/${i}"><svg><path d="M0 0h9"/></svg><span>Topic ${i}</span></a></li>`,
  );
  const head = `<style>${times(200, (i) => `.c${i}{margin:${i}px;color:#123}`).join('')}</style>`;
  return webPage(`<nav><ul>${menu.join('')}</ul></nav>${parts.join('')}`, { head });
}

export async function measure(subject, files) {
  const { stdout } = await promisify(execFile)(process.execPath, [SUBJECT, subject, ...files], { maxBuffer: 2 ** 30 });
  return JSON.parse(stdout);
}

async function pdfRows(what, files) {
  const [ours, baseline] = [await measure('pdf', files), await measure('barePdf', files)];
  return [
    { work: `Text of ${what}`, ours: ours.seconds, baseline: baseline.seconds, unit: 's' },
    { work: `CPU time for ${what}`, ours: ours.cpuSeconds, baseline: baseline.cpuSeconds, unit: 's' },
    { work: `Peak memory for ${what}`, ours: ours.peakMb, baseline: baseline.peakMb, unit: 'MB' },
  ];
}

async function webRows(files) {
  const [ours, baseline] = [await measure('web', files), await measure('bareWeb', files)];
  const unspaced = (text) => text.normalize('NFKC').replace(/\s/g, '');
  const kept = baseline.texts.flatMap((text, i) => {
    const own = unspaced(ours.texts[i]);
    return (text.replace(/\s+/g, ' ').match(/[\p{L} ,]{30,}/gu) ?? []).map((clause) => own.includes(unspaced(clause)));
  });
  const rate = ({ cpuSeconds }) => files.length / cpuSeconds;
  return [
    { work: 'Web pages extracted', ours: rate(ours), baseline: rate(baseline), unit: 'pages per CPU second' },
    {
      work: "Clauses of Readability's article that are kept",
      ours: (100 * kept.filter(Boolean).length) / kept.length,
      baseline: 100,
      unit: '%',
    },
  ];
}

/** Rows of `{work, ours, baseline, unit}`, on made-up inputs or on the PDFs and web pages in `folder`. */
export async function extraction({ folder } = {}) {
  if (folder) {
    const files = (await readdir(folder, { recursive: true })).sort().map((name) => join(folder, name));
    const [pdfs, pages] = [/\.pdf$/i, /\.html?$/i].map((kind) => files.filter((file) => kind.test(file)));
    return [
      ...(pdfs.length ? await pdfRows(`${pdfs.length} PDFs`, pdfs) : []),
      ...(pages.length ? await webRows(pages) : []),
    ];
  }
  const scratch = await mkdtemp(join(tmpdir(), 'lembra-bench-'));
  const saved = (name, content) => writeFile(join(scratch, name), content).then(() => join(scratch, name));
  try {
    const rows = [];
    for (const pages of BOOK_PAGES) {
      rows.push(
        ...(await pdfRows(`a ${pages.toLocaleString('en')}-page PDF`, [await saved('book.pdf', await book(pages))])),
      );
    }
    return [...rows, ...(await webRows(await Promise.all(times(WEB_PAGES, (n) => saved(`${n}.html`, article(n))))))];
  } finally {
    await rm(scratch, { recursive: true });
  }
}
