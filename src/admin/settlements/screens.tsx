export function SettlementsScreens(): null {
  return null;
}
