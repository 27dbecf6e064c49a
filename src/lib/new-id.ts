/** A random UUID. `crypto.randomUUID` is missing on older phones, and on plain HTTP. */
export function newId(): string {
  const digits = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/gu, (place, at: number) => {
    const random = digits[at] ?? 0;
    return (place === 'x' ? random % 16 : 8 + (random % 4)).toString(16);
  });
}
