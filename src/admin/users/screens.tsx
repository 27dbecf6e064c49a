export function UsersScreens(): null {
  return null;
}
