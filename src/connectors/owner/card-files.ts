/** Importing and exporting cards, and their images and sound. */
export const cardFileOperations = [] as const;
