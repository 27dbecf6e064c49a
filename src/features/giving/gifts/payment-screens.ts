// What a gift needs only once it has been sent, or could not be. It is fetched as soon as the give form works.
export { PaymentActions } from './payment-actions.tsx';
export { ReceiptActions } from './receipt-actions.tsx';
export { OfflinePayOptions } from './offline-pay-options.tsx';
