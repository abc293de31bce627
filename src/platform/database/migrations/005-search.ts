import type { Migration } from '../schema.js';

export const search: Migration = () => [];
