import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import {
  FaqsPage,
  NewsPage,
  PostPage,
  TestimonialsPage,
} from '#src/features/console/content/content-pages.tsx';
import { HomePage } from '#src/features/console/home/home-page.tsx';
import {
  NewTicketPage,
  TicketPage,
  TicketsPage,
} from '#src/features/console/support/ticket-pages.tsx';
import { forgetDetails, readGivingDefaults } from '#src/features/giving/give/gift-draft.ts';
import {
  UnlockReceiptPage,
  UnlockStatementPage,
} from '#src/features/giving/private-links/unlock-pages.tsx';
import { EditPlanPage } from '#src/features/giving/recurring/edit-plan-page.tsx';
import { PlanPage } from '#src/features/giving/recurring/plan-page.tsx';
import { PlansPage } from '#src/features/giving/recurring/plans-page.tsx';
import { MethodsPage } from '#src/features/giving/saved-methods/methods-page.tsx';
import { TitheCardPage } from '#src/features/giving/tithe-card/tithe-card-page.tsx';
import { AccountPage } from '#src/features/identity/account/account-page.tsx';
import { DevicesPage } from '#src/features/identity/account/devices-page.tsx';
import { PasswordPage } from '#src/features/identity/account/password-page.tsx';
import { ConfirmEmailPage, VerifyPhonePage } from '#src/features/identity/auth/confirm-pages.tsx';
import { ForgotPasswordPage } from '#src/features/identity/auth/forgot-password-page.tsx';
import { InvitationPage } from '#src/features/identity/auth/invitation-page.tsx';
import { LoginPage } from '#src/features/identity/auth/login-page.tsx';
import { PrivacyPage } from '#src/features/identity/auth/privacy-page.tsx';
import { RegisterPage } from '#src/features/identity/auth/register-page.tsx';
import { RegisteredPage } from '#src/features/identity/auth/registered-page.tsx';
import { ResetPasswordPage } from '#src/features/identity/auth/reset-password-page.tsx';
import { leavePageWithSession } from '#src/features/identity/auth/sign-out.ts';
import {
  GatePage,
  NotAuthorizedPage,
  RefusalPage,
  SignUpsClosedPage,
} from '#src/features/identity/gates/gate-pages.tsx';
import { ActivationPage } from '#src/features/identity/mfa/activation-page.tsx';
import { MfaPage } from '#src/features/identity/mfa/mfa-page.tsx';
import {
  ResetSecondStepPage,
  SignInSecondStepPage,
} from '#src/features/identity/mfa/second-step-pages.tsx';
import { ChannelsPage } from '#src/features/identity/notifications/channels-page.tsx';
import { NotificationsPage } from '#src/features/identity/notifications/notifications-page.tsx';
import { OptOutPage } from '#src/features/identity/notifications/opt-out.tsx';
import { forgetDraftsOfOthers } from '#src/lib/draft-store.ts';
import { lazyScreen } from '#src/lib/lazy-screen.ts';
import { session } from '#src/offline/current-session.ts';
import { guardDoubleTaps } from './guard-taps.ts';
import { Guarded } from './guarded.tsx';
import { AppLayout } from './layouts/app-layout.tsx';
import { FullLayout } from './layouts/full-layout.tsx';
import { MorePage } from './session/more-page.tsx';
import { AdminScreens, ChurchScreens, Onboarding } from './staff-screens.ts';

export { endLapsedSession } from './session/idle-watch.tsx';
export { Guarded };

leavePageWithSession(() => forgetDetails({ churchCode: readGivingDefaults().churchCode }));
guardDoubleTaps();
forgetDraftsOfOthers();

const CodeScreens = lazyScreen(() => import('#src/features/identity/code/code-routes.tsx'));
const EventScreens = lazyScreen(() => import('#src/features/events/event-routes.tsx'));

export function AccountRoutes(): ReactElement {
  return (
    <Routes>
      {/* A signed-in user has already been through the guards, around every route. */}
      <Route element={session.get() ? undefined : <Guarded />}>
        <Route element={<AppLayout />}>
          <Route path="home" element={<HomePage />} />
          <Route path="tithe-card" element={<TitheCardPage />} />
          <Route path="recurring-offering" element={<PlansPage />} />
          <Route path="recurring-offering/:id" element={<PlanPage />} />
          <Route path="recurring-offering/:id/edit" element={<EditPlanPage />} />
          <Route path="payment-methods" element={<MethodsPage />} />
          <Route path="notifications/settings" element={<ChannelsPage />} />
          <Route path="notifications" element={<NotificationsPage />} />
          <Route path="auth/account" element={<AccountPage />} />
          <Route path="security/password/change" element={<PasswordPage />} />
          <Route path="security/devices" element={<DevicesPage />} />
          <Route path="security/mfa" element={<MfaPage />} />
          <Route path="security/mfa-activation" element={<ActivationPage />} />
          <Route path="security/activation-app" element={<ActivationPage />} />
          <Route path="support" element={<TicketsPage />} />
          <Route path="support/new" element={<NewTicketPage />} />
          <Route path="support/:id" element={<TicketPage />} />
          <Route path="events/*" element={<EventScreens />} />
          <Route path="news" element={<NewsPage />} />
          <Route path="news/:id" element={<PostPage />} />
          <Route path="faqs" element={<FaqsPage />} />
          <Route path="testimonials" element={<TestimonialsPage />} />
          <Route path="church/more" element={<MorePage />} />
          <Route path="church/*" element={<ChurchScreens />} />
          <Route path="admin/*" element={<AdminScreens />} />
          <Route path="admin/more" element={<MorePage />} />
        </Route>
        <Route element={<FullLayout />}>
          <Route path="auth/login" element={<LoginPage />} />
          <Route path="auth/code/*" element={<CodeScreens />} />
          <Route path="auth/register" element={<RegisterPage />} />
          <Route path="auth/register/confirm-email" element={<ConfirmEmailPage />} />
          <Route path="auth/register/success" element={<RegisteredPage />} />
          <Route path="auth/register/closed" element={<SignUpsClosedPage />} />
          <Route path="auth/verify-phone" element={<VerifyPhonePage />} />
          <Route path="auth/forgot-password" element={<ForgotPasswordPage />} />
          <Route path="auth/forgot-password-mfa" element={<ResetSecondStepPage />} />
          <Route path="auth/reset-password" element={<ResetPasswordPage />} />
          <Route path="auth/invitation" element={<InvitationPage />} />
          <Route path="security/mfa-authentication" element={<SignInSecondStepPage />} />
          <Route path="security/authentication-app" element={<SignInSecondStepPage />} />
          <Route path="security/password/expiry" element={<PasswordPage expired />} />
          <Route path="auth/maintenance-mode" element={<GatePage gate="maintenance" />} />
          <Route path="auth/church-onboarding" element={<Onboarding />} />
          <Route path="auth/church-verification/declined/mend" element={<Onboarding />} />
          <Route
            path="auth/church-verification/pending"
            element={<GatePage gate="church_pending" />}
          />
          <Route
            path="auth/church-verification/declined"
            element={<GatePage gate="church_declined" />}
          />
          <Route path="privacy" element={<PrivacyPage />} />
          <Route path="stop/:token" element={<OptOutPage />} />
          <Route path="statements/:token" element={<UnlockStatementPage />} />
          <Route path="r/:token" element={<UnlockReceiptPage />} />
          <Route path="not-authorized" element={<NotAuthorizedPage />} />
          <Route path="*" element={<RefusalPage kind="not_found" />} />
        </Route>
      </Route>
    </Routes>
  );
}
