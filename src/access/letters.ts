import type { Locale } from '../platform/database/tables/accounts.js';
import type { Letter } from '../platform/mail.js';
import { CODE } from './terms.js';

type Wording = (secret: string, site: string) => Omit<Letter, 'to'>;

const MINUTES = CODE.seconds / 60;

export const LETTERS: Record<'code' | 'reset', Record<Locale, Wording>> = {
  code: {
    en: (code, site) => ({
      subject: 'Your Lembra sign-in code',
      text: `Your code is ${code}\n\nIt opens your account at ${site} and lasts ${MINUTES} minutes. If you did not ask for it, give it to nobody.`,
    }),
    pt: (code, site) => ({
      subject: 'Seu código de acesso ao Lembra',
      text: `Seu código é ${code}\n\nEle abre a sua conta em ${site} e vale por ${MINUTES} minutos. Se você não o pediu, não o informe a ninguém.`,
    }),
  },
  reset: {
    en: (link, site) => ({
      subject: 'Choose a new Lembra password',
      text: `Open this link within an hour to choose a new password for ${site}:\n\n${link}\n\nIf you did not ask for it, ignore this message. Your password stays as it is.`,
    }),
    pt: (link, site) => ({
      subject: 'Escolha uma nova senha para o Lembra',
      text: `Abra este link em até uma hora para escolher uma nova senha para ${site}:\n\n${link}\n\nSe você não o pediu, ignore esta mensagem. Sua senha continua a mesma.`,
    }),
  },
};
