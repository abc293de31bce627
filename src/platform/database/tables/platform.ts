import type { Generated } from 'kysely';

export type Lane = 'fetch' | 'extract' | 'ocr' | 'fit';

export interface PlatformTables {
  migrations: { version: number };
  /** Facts of the installation as a whole, by name. */
  installation: { name: string; value: string };
  leases: { name: string; holder: string; expires_at: number };
  /** Work still to do. A finished job has no row. */
  jobs: {
    id: string;
    lane: Lane;
    owner_id: string;
    /** The memory or workspace that the job is about. */
    subject: string;
    payload: string;
    turn: number;
    /** When the job may next be claimed. Its holder keeps moving this forward, which is its lease. */
    run_at: number;
    created_at: number;
    /** Counts every claim, so that a holder which lost the job can tell. */
    claims: Generated<number>;
    /** Counts the claims that failed, or died, or are under way. */
    attempts: Generated<number>;
  };
}
