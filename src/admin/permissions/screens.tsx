export function PermissionsScreens(): null {
  return null;
}
