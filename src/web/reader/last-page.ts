const keyOf = (memoryId: string) => `lembra-page-${memoryId}`;

/** Where this browser left a memory. */
export const lastPage = (memoryId: string) => Number(localStorage.getItem(keyOf(memoryId))) || 1;

export function rememberPage(memoryId: string, page: number) {
  if (page > 1) localStorage.setItem(keyOf(memoryId), String(page));
  else localStorage.removeItem(keyOf(memoryId));
}
