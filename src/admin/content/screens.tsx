export function ContentScreens(): null {
  return null;
}
