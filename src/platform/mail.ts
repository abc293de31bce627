import { SECOND } from './clock.js';
import { unavailable } from './errors.js';
import type { Settings } from './settings.js';

export interface Letter {
  to: string;
  subject: string;
  text: string;
}

const PATIENCE = { connectionTimeout: 10 * SECOND, greetingTimeout: 10 * SECOND, socketTimeout: 20 * SECOND };

/**
 * Sends a letter, or with no mail server prints it for the operator. Given none, it still calls the server: so
 * neither a failure nor much of the delay tells a stranger whether there was anybody to write to.
 */
export async function sendMail({ smtpUrl, mailFrom }: Settings, letter: Letter | undefined) {
  if (!smtpUrl) {
    if (letter) process.stderr.write(`Mail for ${letter.to} (LEMBRA_SMTP_URL is not set):\n${letter.text}\n`);
    return;
  }
  const transport = (await import('nodemailer')).createTransport({ url: smtpUrl, ...PATIENCE });
  try {
    await (letter ? transport.sendMail({ from: mailFrom, ...letter }) : transport.verify());
  } catch (cause) {
    throw unavailable('The mail server', cause);
  } finally {
    transport.close();
  }
}
