import { useState, type ReactElement } from 'react';

/** Pictures are not kept on the device. With no network the text stands alone. */
export function Picture({
  url,
  className,
}: {
  url: string | null;
  className: string;
}): ReactElement | null {
  const [broken, setBroken] = useState<string>();
  if (url === null || url === broken) return null;
  return (
    <img
      src={url}
      alt=""
      loading="lazy"
      className={`w-full bg-well ${className}`}
      onError={() => setBroken(url)}
    />
  );
}
