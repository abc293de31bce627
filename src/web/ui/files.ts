/** Opens the device's file picker. Cancelling gives no files. */
export function pickFiles(options: { multiple?: boolean; webkitdirectory?: boolean; accept?: string } = {}) {
  return new Promise<File[]>((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file' }, options);
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
