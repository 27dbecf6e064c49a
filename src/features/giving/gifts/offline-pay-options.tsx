import { useEffect, useState, type ReactElement } from 'react';
import { loadMoreTexts } from '#src/lib/i18n.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { DialOffer } from './dial-offer.tsx';
import { findOfflinePayMethods, type OfflinePayMethods } from './offline-pay-methods.ts';
import { WalletOffer } from './wallet-offer.tsx';

// Asked for as soon as this file is, since the network may be gone by the time that they are needed.
loadMoreTexts().catch(() => undefined);

/** For a gift that cannot be sent: a way to give it now, if its church has one. */
export function OfflinePayOptions({ gift }: { gift: OutboxGift }): ReactElement | null {
  const { terms, summary, state, failure } = gift;
  const [ways, setWays] = useState<OfflinePayMethods>();

  useEffect(() => {
    if (!terms || !summary) return;
    Promise.all([findOfflinePayMethods(terms, summary.church), loadMoreTexts()]).then(
      ([found]) => setWays(found),
      () => undefined,
    );
  }, [terms, summary]);

  // A dial string cannot set up a recurring offering, nor warn of a checkout page that is still open.
  if (!summary || terms?.recurring || state?.checkout_open) return null;
  if (ways?.dial && failure?.code !== 'maintenance')
    return <DialOffer gift={gift} dial={ways.dial} />;
  return ways?.wallet && !gift.dialled ? (
    <WalletOffer gift={gift} summary={summary} wallet={ways.wallet} />
  ) : null;
}
