export function LogsScreens(): null {
  return null;
}
