import type { ContentTexts } from '#common/console/api/content.ts';
import type { ContentKind } from '#common/messaging/outreach.ts';

/** All of it is invented. Posts are listed from the oldest, and the last is left a draft. */
export const DEMO_CONTENT: { kind: ContentKind; texts: ContentTexts; draft?: true }[] = [
  {
    kind: 'story',
    texts: {
      en: {
        title: 'A roof for Bethel',
        body: 'For two rainy seasons Bethel Assembly met under a tarpaulin. Small gifts, week after week, have now paid for a roof.\n\nThis story is invented for the demo.',
      },
    },
  },
  {
    kind: 'news',
    texts: {
      en: {
        title: 'Harvest thanksgiving is coming',
        body: 'Every assembly keeps its harvest on the **first Sunday of next month**.\n\n# How to take part\n- Bring your produce to the service\n- Or give from your phone, even with no network\n\nThis news is invented for the demo.',
      },
      fr: {
        title: 'La fête des récoltes approche',
        body: 'Chaque assemblée fête les récoltes le **premier dimanche du mois prochain**.\n\nCette actualité est inventée pour la démo.',
      },
    },
  },
  {
    kind: 'faq',
    texts: {
      en: {
        title: 'Can I give with no network?',
        body: 'Yes. Your gift is saved on your phone. When the network returns, you approve the payment, and you are charged once.',
      },
      de: {
        title: 'Kann ich ohne Netz spenden?',
        body: 'Ja. Ihre Spende wird auf dem Telefon gespeichert. Sobald das Netz zurück ist, bestätigen Sie die Zahlung und zahlen genau einmal.',
      },
      fr: {
        title: 'Puis-je donner sans réseau ?',
        body: 'Oui. Votre don est gardé sur votre téléphone. Au retour du réseau, vous approuvez le paiement et n’êtes débité qu’une fois.',
      },
      pt: {
        title: 'Posso dar sem rede?',
        body: 'Sim. A oferta fica guardada no telemóvel. Quando a rede voltar, aprova o pagamento e só paga uma vez.',
      },
    },
  },
  {
    kind: 'faq',
    texts: {
      en: {
        title: 'Where is my receipt?',
        body: 'It comes by email, or else by SMS. If you have an account, each gift on **Home** also has a PDF receipt.',
      },
    },
  },
  {
    kind: 'testimonial',
    texts: {
      en: {
        title: 'Akosua, a treasurer (invented for the demo)',
        body: 'On Monday morning the totals are already there, and they agree with the bank.',
      },
    },
  },
  {
    kind: 'news',
    draft: true,
    texts: { en: { title: 'Youth camp', body: 'The dates are still to be fixed.' } },
  },
];
