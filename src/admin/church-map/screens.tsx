export function ChurchMapScreens(): null {
  return null;
}
