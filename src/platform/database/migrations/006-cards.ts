import type { Migration } from '../schema.js';

export const cards: Migration = () => [];
