import { useState } from 'react';
import { NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router-dom';

/**
 * State that is kept in the address, so that Back and a reload keep it. It is also held here, since
 * a field that waited for the router would drop keystrokes.
 */
export function useUrlState<State extends Record<keyof State, string>>(
  blank: State,
): [State, (changes: Partial<State>) => void] {
  const [params, setParams] = useSearchParams();
  const { key } = useLocation();
  const ownChange = useNavigationType() === NavigationType.Replace;
  const inAddress = (): State =>
    Object.fromEntries(
      Object.entries<string>(blank).map(([name, value]) => [name, params.get(name) ?? value]),
    ) as State;
  const [state, setState] = useState(inAddress);
  const [seenKey, setSeenKey] = useState(key);
  if (key !== seenKey) {
    setSeenKey(key);
    if (!ownChange && JSON.stringify(inAddress()) !== JSON.stringify(state)) setState(inAddress());
  }

  function change(changes: Partial<State>): void {
    const next = { ...state, ...changes };
    const address = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries<string>(next)) {
      if (value === blank[name as keyof State]) address.delete(name);
      else address.set(name, value);
    }
    setState(next);
    setParams(address, { replace: true });
  }
  return [state, change];
}
