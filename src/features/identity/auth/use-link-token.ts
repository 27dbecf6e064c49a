import { useEffect, useRef } from 'react';
import { useSearchParams } from 'react-router-dom';

/** Acts once on the token in a mailed link. Gives whether the address has one. */
export function useLinkToken(act: (token: string) => unknown): boolean {
  const token = useSearchParams()[0].get('token');
  const used = useRef<string>(null);
  useEffect(() => {
    if (token === null || used.current === token) return;
    used.current = token;
    act(token.replace(/[^\w-]/gu, '') || '-');
  });
  return token !== null;
}
