export function ApiKeysScreens(): null {
  return null;
}
