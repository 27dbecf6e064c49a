import { useEffect, useEffectEvent } from 'react';

/** Hands over the code in an SMS that names this site, where the browser can (WebOTP). It listens for one SMS. */
export function SmsCodeListener({ onCode }: { onCode: (code: string) => void }): null {
  const take = useEffectEvent(onCode);
  useEffect(() => {
    if (!('OTPCredential' in window)) return undefined;
    const listening = new AbortController();
    const wanted = { otp: { transport: ['sms'] }, signal: listening.signal };
    navigator.credentials.get(wanted).then(
      (credential) => credential && 'code' in credential && take(String(credential.code)),
      // It was declined or given up, and the code can still be typed.
      () => undefined,
    );
    return () => listening.abort();
  }, []);
  return null;
}
