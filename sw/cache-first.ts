/** A script from a cache, else from the network, and then kept. Its name holds its hash, so it never changes. */
export async function cacheFirst(cacheName: string, url: string): Promise<Response> {
  const cache = await caches.open(cacheName);
  const cached = await cache.match(url, { ignoreVary: true });
  if (cached) return cached;
  const response = await fetch(url);
  // A captive portal's page must not be kept as a script.
  if (!response.ok || !response.headers.get('content-type')?.includes('javascript')) {
    throw new Error(`${url} could not be fetched`);
  }
  await cache.put(url, response.clone());
  return response;
}
