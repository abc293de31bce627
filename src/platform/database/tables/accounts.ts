import type { ColumnType, Generated } from 'kysely';

/** better-auth keeps ISO text in SQLite and a timestamp in PostgreSQL. Both take ISO text. */
export type AuthDate = ColumnType<string | Date, string, string>;
/** 0 or 1 in SQLite and a boolean in PostgreSQL. Both take 0 or 1. */
export type AuthFlag = ColumnType<number | boolean, number, number>;

export interface AccountTables {
  user: {
    id: string;
    name: string;
    email: string;
    emailVerified: AuthFlag;
    image: string | null;
    locale: Generated<string>;
    createdAt: AuthDate;
    updatedAt: AuthDate;
  };
}
