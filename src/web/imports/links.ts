const IN_PROSE = /\b(?:https?:\/\/|www\.|youtu\.be\/|youtube\.com\/)(?:(?![,;]https?:\/\/)[^\s<>"])+/gi;
const BARE = /^[\p{L}\d-]+(?:\.[\p{L}\d-]+)*\.\p{L}{2,}(?:[/?]\S*)?$/u;

/** Leaves out the punctuation of the sentence around a link, but not a bracket that the link itself opened. */
function trimEnd(link: string) {
  let end = link.length;
  let unopened = link.split(/[)\]]/).length - link.split(/[([]/).length;
  while (/[.,;:!?'”’]/.test(link.charAt(end - 1)) || (/[)\]]/.test(link.charAt(end - 1)) && unopened-- > 0)) end--;
  return link.slice(0, end);
}

/** The links in a pasted text, each once. A line that is only `example.org/page` is one too. */
export function linksIn(text: string) {
  const lines = text.split('\n').map((line) => line.trim());
  const found = lines.flatMap((line) => (BARE.test(line) ? [line] : (line.match(IN_PROSE) ?? []).map(trimEnd)));
  return [...new Set(found.map((link) => (/^https?:/i.test(link) ? link : `https://${link}`)))];
}
