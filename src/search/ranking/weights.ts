import type { Features } from './features.js';

export const WEIGHTS: Features = { sentence: 8, near: 3, page: 6 };
