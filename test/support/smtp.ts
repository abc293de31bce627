import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { afterAll } from 'vitest';

/** Undoes quoted-printable. */
const decoded = (body) =>
  decodeURIComponent(
    body
      .replaceAll('=\r\n', '')
      .replaceAll('%', '%25')
      .replace(/=([0-9A-F]{2})/g, '%$1'),
  );

/** A mail server on loopback for all the tests of a file. Set `down` to make it turn callers away. */
export async function startSmtp() {
  const mails = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onConnect: (_, done) => done(smtp.down ? new Error('Away') : undefined),
    onAuth: ({ username, password }, _, done) =>
      done(password === 'secret' ? null : new Error('No'), { user: username }),
    async onData(stream, { envelope }, done) {
      const [head, ...rest] = (await text(stream)).split('\r\n\r\n');
      const body = rest.join('\n\n');
      mails.push({ to: envelope.rcptTo[0].address, text: head.includes('quoted-printable') ? decoded(body) : body });
      done();
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => new Promise((closed) => server.close(closed)));
  const to = (email) => mails.filter((mail) => mail.to === email);
  const smtp = {
    url: `smtp://lembra:secret@127.0.0.1:${server.server.address().port}`,
    down: false,
    to,
    codeFor: (email) => /\b\d{8}\b/.exec(to(email).at(-1).text)[0],
    linkFor: (email) => /http\S+#\w+/.exec(to(email).at(-1).text)[0],
  };
  return smtp;
}
