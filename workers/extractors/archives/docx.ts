import mammoth from 'mammoth';
import type { Extraction, Source } from '../extraction.js';
import { damaged } from '../refusals.js';
import { sections } from '../sections.js';
import { documentBlocks } from '../web/document.js';
import { officeTitle, openParts } from './parts.js';

const NOTE = /<li id="((?:foot|end)note-[^"]+)">(.*?) ?<a href="#(?:foot|end)note-ref-[^"]+">↑<\/a>/gs;
const REFERENCE_OR_END = /<a href="#((?:foot|end)note-[^"]+)"[^>]*>(\[\d+\])<\/a>|<\/(?:p|li|h\d)>/g;

export async function read({ bytes }: Source): Promise<Extraction> {
  const parts = openParts(bytes);
  // Given the parts and not the bytes, mammoth unpacks nothing itself, so the limits on archives hold.
  const file = { exists: parts.has, read: async (name: string) => parts.text(name) };
  const { value } = await mammoth
    .convertToHtml({ file } as never, {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
      externalFileAccess: false,
    })
    .catch((cause) => Promise.reject(damaged('Word document', cause)));
  const mediaType = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
  const pages = sections(documentBlocks(withNotesInPlace(value)));
  return { kind: 'document', mediaType, title: officeTitle(parts), pages };
}

/** Moves each note from the end to after its paragraph, so that it is cited under the heading that it belongs to. */
function withNotesInPlace(html: string) {
  const start = html.search(/<ol><li id="(foot|end)note-/);
  if (start < 0) return html;
  const notes = new Map(Array.from(html.slice(start).matchAll(NOTE), ([, id, note = '']) => [id, note]));
  let waiting = '';
  const body = html.slice(0, start).replace(REFERENCE_OR_END, (match, id?: string, mark?: string) => {
    if (id) {
      waiting += `<div>${mark} ${notes.get(id)?.replace(/^<p>/, '') ?? ''}</div>`;
      return match;
    }
    const withNotes = match + waiting;
    waiting = '';
    return withNotes;
  });
  return body + waiting;
}
