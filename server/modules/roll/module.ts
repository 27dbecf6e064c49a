import type { Module } from '../../module.ts';
import type { PaymentContext } from '../payments/purpose.ts';

export const rollModule: Module<PaymentContext> = { routes: () => [] };
