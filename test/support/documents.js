import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { strToU8, zipSync } from 'fflate';
import { degrees, PDFDocument, PDFHexString, StandardFonts } from 'pdf-lib';

const [WIDTH, HEIGHT] = [595, 842];
const [LEFT, TOP, SIZE, PITCH] = [60, 700, 11, 14];

/**
 * A PDF. A page is a text, or a list of: lines, `{text, x, y, size, angle}` (unplaced ones follow each other),
 * `{picture}` (a JPEG over the whole page) and `{annotation}` (a PDF dictionary). `edit` gets the pdf-lib document.
 */
export async function pdf(pages, { title, edit } = {}) {
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.Helvetica);
  if (title) document.setTitle(title);
  for (const content of pages) {
    const page = document.addPage([WIDTH, HEIGHT]);
    let next = TOP;
    for (const part of typeof content === 'string' ? content.split('\n') : content) {
      const {
        text,
        x = LEFT,
        y = next,
        size = SIZE,
        angle = 0,
        ...other
      } = typeof part === 'string' ? { text: part } : part;
      if (other.picture)
        page.drawImage(await document.embedJpg(new Uint8Array(other.picture)), { width: WIDTH, height: HEIGHT });
      else if (other.annotation) {
        const Contents = PDFHexString.fromText(other.annotation.Contents ?? '');
        page.node.addAnnot(
          document.context.register(document.context.obj({ Type: 'Annot', ...other.annotation, Contents })),
        );
      } else {
        page.drawText(text, { x, y, size, font, rotate: degrees(angle) });
        next = y - PITCH;
      }
    }
  }
  await edit?.(document);
  return Buffer.from(await document.save({ useObjectStreams: false }));
}

function rc4(key, bytes) {
  const state = Array.from({ length: 256 }, (_, i) => i);
  let [i, j] = [0, 0];
  const mix = (extra) => {
    j = (j + state[i] + extra) % 256;
    [state[i], state[j]] = [state[j], state[i]];
  };
  for (; i < 256; i++) mix(key[i % key.length]);
  [i, j] = [0, 0];
  return bytes.map((byte) => {
    i = (i + 1) % 256;
    mix(0);
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

/** A one-line PDF that opens with `password`, under revision 2 of the standard security handler. */
export function lockedPdf(text, password) {
  const padding = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
  const md5 = (...parts) => createHash('md5').update(Buffer.concat(parts)).digest();
  const [owner, id] = [Buffer.alloc(32, 1), Buffer.alloc(16, 2)];
  const key = md5(
    Buffer.concat([Buffer.from(password), padding], 32),
    owner,
    Buffer.from([252, 255, 255, 255]),
    id,
  ).subarray(0, 5);
  const content = Buffer.from(`BT /F 12 Tf 60 700 Td (${text}) Tj ET`, 'latin1');
  const stream = rc4(md5(key, Buffer.from([4, 0, 0, 0, 0])).subarray(0, 10), content).toString('latin1');
  const hex = (bytes) => `<${bytes.toString('hex')}>`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>>>',
    `<</Length ${stream.length}>>stream\n${stream}\nendstream`,
    `<</Filter/Standard/V 1/R 2/P -4/O${hex(owner)}/U${hex(rc4(key, padding))}>>`,
  ];
  const body = objects.map((object, i) => `${i + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(
    `%PDF-1.4\n${body}trailer\n<</Root 1 0 R/Encrypt 5 0 R/ID[${hex(id)}${hex(id)}]>>\n%%EOF`,
    'latin1',
  );
}

/** A highlight over the whole of line `index` of a page whose lines were left unplaced. */
export function highlight(index, comment = '') {
  const [left, right, foot, top] = [LEFT - 2, WIDTH, TOP - index * PITCH - 2, TOP - index * PITCH + 10];
  const QuadPoints = [left, top, right, top, left, foot, right, foot];
  return { annotation: { Subtype: 'Highlight', Rect: [left, foot, right, top], QuadPoints, Contents: comment } };
}

/** A JPEG of a printed page, turned clockwise by `quarters`. It is drawn with a font that pdf.js ships. */
export function scan(lines, quarters = 0) {
  const font = new URL('../../node_modules/pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf', import.meta.url);
  GlobalFonts.register(readFileSync(font), 'Scan');
  const [width, height] = [1240, 1754];
  const canvas = quarters % 2 ? createCanvas(height, width) : createCanvas(width, height);
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((quarters * Math.PI) / 2);
  Object.assign(context, { fillStyle: 'black', font: '28px Scan', textAlign: 'center' });
  for (const [i, line] of lines.entries()) context.fillText(line, 0, (i - lines.length / 2) * 42);
  return canvas.toBuffer('image/jpeg');
}

export const zip = (files) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]),
      ),
    ),
  );

const RELATIONSHIP = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const relationships = (list) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${list
    .map(([id, type, target]) => `<Relationship Id="${id}" Type="${RELATIONSHIP}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

export const slideShape = (text, placeholder) =>
  `<p:sp><p:nvSpPr><p:nvPr>${placeholder ? `<p:ph type="${placeholder}"/>` : ''}</p:nvPr></p:nvSpPr>
   <p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;

/** A deck of `{shapes, notes}`, whose parts are numbered against the order of its slides. */
export function pptx(slides) {
  const file = (i) => `slide${slides.length - i}.xml`;
  const files = {
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${slides.map((_, i) => `<p:sldId r:id="s${i}"/>`).join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relationships(slides.map((_, i) => [`s${i}`, 'slide', `slides/${file(i)}`])),
  };
  for (const [i, { shapes, notes }] of slides.entries()) {
    files[`ppt/slides/${file(i)}`] = `<p:sld><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`;
    if (!notes) continue;
    files[`ppt/slides/_rels/${file(i)}.rels`] = relationships([['n', 'notesSlide', `../notesSlides/notes${i}.xml`]]);
    files[`ppt/notesSlides/notes${i}.xml`] =
      `<p:notes>${slideShape(notes, 'body')}${slideShape('7', 'sldNum')}</p:notes>`;
  }
  return zip(files);
}

/** A Word document of `{text, style, footnote}`. */
export function docx(paragraphs) {
  const namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
  const body = paragraphs.map(
    ({ text, style, footnote }, i) =>
      `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ''}${run(text)}${footnote ? `<w:r><w:footnoteReference w:id="${i}"/></w:r>` : ''}</w:p>`,
  );
  const notes = paragraphs.map(({ footnote }, i) =>
    footnote ? `<w:footnote w:id="${i}"><w:p>${run(footnote)}</w:p></w:footnote>` : '',
  );
  return zip({
    'word/document.xml': `<w:document ${namespace}><w:body>${body.join('')}</w:body></w:document>`,
    'word/footnotes.xml': `<w:footnotes ${namespace}>${notes.join('')}</w:footnotes>`,
  });
}

/** A book of `{label, html}` chapters, whose files are named against their order. */
export function epub(title, chapters, extraFiles = {}) {
  const file = (i) => `part ${chapters.length - i}.xhtml`;
  const each = (make) => chapters.map((chapter, i) => make(encodeURI(file(i)), i, chapter)).join('');
  const page = (html) =>
    `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>${html}</body></html>`;
  return zip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml': '<container><rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>',
    'book/content.opf': `<package><metadata><dc:title>${title}</dc:title></metadata>
      <manifest><item id="nav" href="nav.xhtml" properties="nav"/>${each((href, i) => `<item id="c${i}" href="${href}"/>`)}</manifest>
      <spine>${each((_, i) => `<itemref idref="c${i}"/>`)}</spine></package>`,
    'book/nav.xhtml': page(
      `<nav epub:type="toc">${each((href, _, { label }) => (label ? `<a href="${href}">${label}</a>` : ''))}</nav>`,
    ),
    ...Object.fromEntries(chapters.map(({ html }, i) => [`book/${file(i)}`, page(html)])),
    ...extraFiles,
  });
}

/** An SRT file of `[seconds, text]` cues, two seconds each. */
export function srt(cues) {
  const time = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 23).replace('.', ',');
  return cues.map(([seconds, text], i) => `${i + 1}\n${time(seconds)} --> ${time(seconds + 2)}\n${text}\n`).join('\n');
}

const WORDS =
  `memory recall spacing interval practice testing forgetting curve sleep attention context meaning review evidence student
  lecture theory method result question answer example concept pattern habit effort feedback transfer retention schedule`.split(
    /\s+/,
  );

/** Made-up prose, the same for the same seed. */
export function prose(sentences, seed = 1) {
  let state = (seed * 7919 + 13) % 2147483647;
  const word = () => {
    state = (state * 48271) % 2147483647;
    return WORDS[state % WORDS.length];
  };
  const sentence = () =>
    `The ${word()} of ${word()} shapes ${word()}, and ${word()} follows ${word()} in every ${word()}.`;
  return Array.from({ length: sentences }, sentence).join(' ');
}

/** A page as a site serves it: `article` amid menus, a sidebar, comments and a footer. */
export const webPage = (article, { title = 'Memory - Study Site', head = '' } = {}) =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body>
  <header class="masthead"><nav><a href="/">Home</a> <a href="/about">About us</a></nav></header>
  <div class="layout"><article>${article}</article>
  <aside class="sidebar"><p>Subscribe to our newsletter, and get the best of our site every week.</p></aside>
  <div id="comments"><p>First! What a wonderful article this is, thank you so much for writing it.</p></div></div>
  <footer><p>All rights reserved by the owners of this site.</p></footer></body></html>`;
