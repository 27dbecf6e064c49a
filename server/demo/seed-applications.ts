import type { Download } from '#common/platform/api/fields.ts';
import { saveIntoDraft } from '#server/churches/applications/apply-for-church.ts';
import { declineApplication } from '#server/churches/applications/decide-application.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { makePdf } from '#server/platform/documents/pdf.ts';
import { callerFor } from './act-as.ts';
import { samplePayoutAccount } from './denomination.ts';
import { LOGINS } from './logins.ts';

const DECLINED_BECAUSE = 'The name on the bank account is not that of the church.';

function sampleLetter(tx: LocalContext, name: string): Promise<Download> {
  const title = 'Letter of introduction';
  return makePdf(
    { name: title, title, language: 'en', foot: 'Invented for the demo.', madeAt: tx.clock.now() },
    (pdf) => {
      pdf.newPage();
      pdf.paragraph(title, 18);
      pdf.space(18);
      pdf.paragraph(
        `The bearer is the presiding elder of ${name}, and may set it up to receive gifts.`,
        12,
      );
    },
  );
}

/** Submits the application of each login that has one, and has the admin decline the last. */
export async function seedApplications(tx: LocalContext): Promise<void> {
  for (const login of LOGINS) {
    if (login.claims === undefined) continue;
    const caller = await callerFor(tx, login.role);
    const church = await getChurch(tx.db, login.claims);
    const declined = login.role === 'declined';
    // Tests share these logins, and should not each pay for drawing a letter.
    const letters = tx.config.demo ? [await sampleLetter(tx, church.name)] : [];
    const { id } = await saveIntoDraft(
      tx,
      { draft: false, church_id: church.id, town: church.town, address: church.address },
      {
        currency: church.currency,
        payoutAccount: samplePayoutAccount(declined ? (login.name ?? '') : church.name),
        files: letters.map((letter) => ({
          ...letter,
          kind: 'document',
          content: letter.content as Uint8Array,
        })),
      },
      caller,
    );
    if (declined) await declineApplication(tx, id, DECLINED_BECAUSE, await callerFor(tx, 'admin'));
  }
}
