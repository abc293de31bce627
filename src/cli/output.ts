export interface Options {
  json?: boolean;
  user?: string;
}

/** Imported text must not steer the terminal. */
export const plain = (text: string) => text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');

/** One result: the object with `--json`, else the text. */
export function print({ json }: Options, line: object, text: string) {
  process.stdout.write(`${json ? JSON.stringify(line) : plain(text)}\n`);
}

/** For the person, never for a program: it goes to standard error. */
export function tell(text: string) {
  process.stderr.write(`${plain(text)}\n`);
}
