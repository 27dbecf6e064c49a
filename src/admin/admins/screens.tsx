export function AdminsScreens(): null {
  return null;
}
