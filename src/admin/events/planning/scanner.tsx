import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

const LOOK_EVERY_MS = 200;
/** More pixels would only slow a cheap phone down. */
const FRAME_SIDE_PX = 640;

type Decode = (frame: ImageData) => string;

function readFrame(
  video: HTMLVideoElement,
  canvas: HTMLCanvasElement,
  decode: Decode,
): string | undefined {
  const scale = Math.min(FRAME_SIDE_PX / Math.max(video.videoWidth, video.videoHeight), 1);
  const [width, height] = [
    Math.floor(video.videoWidth * scale),
    Math.floor(video.videoHeight * scale),
  ];
  const context = Object.assign(canvas, { width, height }).getContext('2d', {
    willReadFrequently: true,
  });
  if (!context || width === 0) return undefined;
  context.drawImage(video, 0, 0, width, height);
  try {
    return decode(context.getImageData(0, 0, width, height));
  } catch {
    // Most frames hold no code.
    return undefined;
  }
}

/** Shows the camera, and reports each QR code that it sees unless it is `paused`. */
export function Scanner({
  paused,
  onCode,
  onFailure,
}: {
  paused: boolean;
  onFailure: () => void;
  onCode: (text: string) => void;
}): ReactElement {
  const { t } = useTranslation();
  const video = useRef<HTMLVideoElement>(null);
  const fail = useEffectEvent(onFailure);
  const look = useEffectEvent((canvas: HTMLCanvasElement, decode: Decode) => {
    const text = !paused && video.current ? readFrame(video.current, canvas, decode) : undefined;
    if (text) onCode(text);
  });

  useEffect(() => {
    async function start(): Promise<() => void> {
      const { default: decode } = await import('qr/decode.js');
      const stream = await navigator.mediaDevices.getUserMedia({
        video: { facingMode: 'environment' },
      });
      if (video.current) video.current.srcObject = stream;
      const canvas = document.createElement('canvas');
      const timer = setInterval(() => look(canvas, decode), LOOK_EVERY_MS);
      return () => {
        clearInterval(timer);
        for (const track of stream.getTracks()) track.stop();
      };
    }
    const stopping = start().catch(() => fail());
    return () => void stopping.then((stop) => stop?.());
  }, []);

  return (
    <video
      ref={video}
      autoPlay
      playsInline
      muted
      aria-label={t('planning.camera')}
      className={`aspect-4/3 w-full rounded-2xl bg-well object-cover ${paused ? 'hidden' : ''}`}
    />
  );
}
