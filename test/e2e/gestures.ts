import { expect } from 'vitest';

/** Waits for something that the page does by itself. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });

/** Waits until a text is on the page. */
export const sees = (page, text) => page.getByText(text, { exact: true }).first().waitFor();

export const press = (page, name, role = 'button') => page.getByRole(role, { name, exact: true }).click();

export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** Clicks `opener`, and answers the file picker that it opens with `{name: content}`. */
export async function chooseFiles(opener, files) {
  const picker = opener.page().waitForEvent('filechooser');
  await opener.click();
  const given = Object.entries<any>(files).map(([name, data]) => ({ name, mimeType: '', buffer: Buffer.from(data) }));
  await (await picker).setFiles(given);
}

/** Selects from the start of one phrase to the end of another by dragging the mouse, as a person does. */
export async function dragOver(page, from, to = from) {
  async function edge(phrase, side) {
    const run = page.locator('[data-start]', { hasText: phrase }).first();
    return run.evaluate(
      ({ firstChild: text }, [phrase, side]) => {
        const range = new Range();
        range.setStart(text, text.data.indexOf(phrase));
        range.setEnd(text, text.data.indexOf(phrase) + phrase.length);
        const box = [...range.getClientRects()].at(side === 'left' ? 0 : -1)!;
        return [box[side] + (side === 'left' ? 1 : -1), box.top + box.height / 2];
      },
      [phrase, side],
    );
  }
  await page.mouse.move(...(await edge(from, 'left')));
  await page.mouse.down();
  await page.mouse.move(...(await edge(to, 'right')), { steps: 3 });
  await page.mouse.up();
  await page.getByRole('toolbar').waitFor();
}
