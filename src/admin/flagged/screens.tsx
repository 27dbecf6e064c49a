export function FlaggedScreens(): null {
  return null;
}
