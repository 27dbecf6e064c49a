export function OfferingTypesScreens(): null {
  return null;
}
