/** FNV-1a, of a text or a run of it. */
export function digestOf(text: string, start = 0, end = text.length) {
  let digest = 0x811c9dc5;
  for (let at = start; at < end; at++) digest = Math.imul(digest ^ text.charCodeAt(at), 0x01000193);
  return digest >>> 0;
}
