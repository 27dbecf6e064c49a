// A second counter's PIN has to wait on the first counter's phone until there is a network. It is
// sealed there to the server's public key (ECDH on P-256, then AES-GCM), so the phone cannot read it.

export const PIN_CURVE = { name: 'ECDH', namedCurve: 'P-256' };
export const PUBLIC_KEY_BYTES = 65;
/** Each key is used once, so its nonce need not vary. */
export const PIN_NONCE = new Uint8Array(12);

const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

/** `serverKey` and the result are in base64. `about` must be given again to open it. */
export async function sealPin(serverKey: string, pin: string, about: string): Promise<string> {
  const { subtle } = crypto;
  const raw = Uint8Array.from(atob(serverKey), (letter) => letter.charCodeAt(0));
  const theirs = await subtle.importKey('raw', raw, PIN_CURVE, false, []);
  const own = await subtle.generateKey(PIN_CURVE, false, ['deriveBits']);
  const shared = await subtle.deriveBits({ name: 'ECDH', public: theirs }, own.privateKey, 256);
  const key = await subtle.importKey(
    'raw',
    await subtle.digest('SHA-256', shared),
    'AES-GCM',
    false,
    ['encrypt'],
  );
  const cipher = { name: 'AES-GCM', iv: PIN_NONCE, additionalData: encode(about) };
  const parts = [
    await subtle.exportKey('raw', own.publicKey),
    await subtle.encrypt(cipher, key, encode(pin)),
  ];
  return btoa(parts.map((part) => String.fromCharCode(...new Uint8Array(part))).join(''));
}
