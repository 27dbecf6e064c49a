// What a gift needs only once the server has answered. It is fetched as soon as the give form works.
export { PaymentActions } from './payment-actions.tsx';
export { ReceiptActions } from './receipt-actions.tsx';
