import type { CareServices } from '../services.js';

export interface Problem {
  /** Names things by id alone: an operator's output holds no user's text. */
  text: string;
  /** Absent where only a backup or the person can mend it. */
  repair?(): Promise<unknown>;
}

/** Safe while Lembra serves: it reports nothing that is merely under way. */
export type Check = (services: CareServices) => AsyncIterable<Problem>;
