/** `navigator.clipboard` is missing on a home network's plain HTTP. The copy command works there too. */
export function copy(text: string) {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return copied ? Promise.resolve() : navigator.clipboard.writeText(text);
}
