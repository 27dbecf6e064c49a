import { CircleAlert, Languages } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useSearchParams } from 'react-router-dom';
import {
  previewBroadcast,
  sendBroadcast,
  type SmsPreview,
} from '#common/messaging/api/broadcasts.ts';
import {
  MAX_BULK_LENGTH,
  MAX_BULK_PAGES,
  measureSms,
  optOutFooter,
  toGsm,
} from '#common/messaging/sms.ts';
import { Facts } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm, type FormState } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { formatCount } from '#src/staff/format.ts';
import { InnerPage } from '#src/staff/inner-page.tsx';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { AudienceFields, chosenAudience, useGroupChoices, type Draft } from './audience-fields.tsx';
import { audienceName, SmsBubble } from './broadcast-parts.tsx';

export function SmsCost({ preview, pages }: { preview: SmsPreview; pages: number }): ReactElement {
  const { t } = useTranslation();
  const { recipients, opted_out, without_number, credit } = preview;
  return (
    <>
      <Facts
        rows={[
          [t('outreach.sms.recipients'), formatCount(recipients)],
          [t('outreach.sms.pages_each'), pages],
          [t('outreach.sms.pages_in_all'), formatCount(recipients * pages)],
          [t('outreach.result.opted_out'), formatCount(opted_out)],
          [t('outreach.sms.without_number'), formatCount(without_number)],
          [t('outreach.sms.credit'), credit !== null && formatCount(credit)],
        ]}
      />
      {credit === null && (
        <Notice tone="waiting" icon={CircleAlert}>
          {t('outreach.sms.credit_unknown')}
        </Notice>
      )}
      {credit !== null && credit < recipients * pages && (
        <Notice tone="waiting" icon={CircleAlert}>
          {t('outreach.sms.short_of_credit')}
        </Notice>
      )}
    </>
  );
}

export function ComposePage(): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const presetGroup = useSearchParams()[0].get('group_id') ?? '';
  const groups = useGroupChoices();
  const [confirming, setConfirming] = useState(false);
  const form: FormState<Draft> = useForm<Draft>(
    {
      audience: presetGroup ? 'group' : 'church',
      church_id: null,
      level: 'assembly',
      group_id: presetGroup,
      staff_only: false,
      message: '',
    },
    {
      check: ({ audience, church_id, group_id, message }) => ({
        church_id: audience === 'church' && !church_id && t('outreach.sms.choose_church'),
        group_id: audience === 'group' && !group_id && t('outreach.sms.choose_group'),
        message:
          requiredProblem(t, message) || (size.pages > MAX_BULK_PAGES && t('errors.sms_too_long')),
      }),
      reviews: true,
      send() {
        const nobody = query.data?.recipients === 0;
        setConfirming(!nobody);
        return Promise.resolve(nobody ? { kind: 'refused', code: 'no_recipients' } : undefined);
      },
    },
  );
  const { values } = form;
  const chosen = chosenAudience(values);
  const query = useStaffQuery(chosen ? { call: previewBroadcast, query: chosen } : null);
  // Until the server has given the real one, a footer of the same shape.
  const text = values.message.trim() + (query.data?.footer ?? optOutFooter(location.origin));
  const size = measureSms(text);
  const sending = useForm(
    {},
    {
      async send() {
        const { id } = form.latest();
        const body = {
          ...chosen,
          audience: values.audience,
          broadcast_id: id,
          message: values.message,
        };
        return runMutation({ call: sendBroadcast, body }, async () => {
          await navigate(`/admin/messages/${id}`, { replace: true });
          form.discard();
        });
      },
    },
  );
  const to = audienceName(t, {
    level: chosen?.level ?? null,
    staff_only: chosen?.staff_only === true,
    audience_name:
      (values.audience === 'group'
        ? groups.find(({ value }) => value === values.group_id)?.label
        : values.church_id?.name) ?? '',
  });
  const cost = (
    <Loaded query={query}>{(preview) => <SmsCost preview={preview} pages={size.pages} />}</Loaded>
  );
  const message = form.field('message');
  return (
    <InnerPage
      title={t('outreach.sms.new')}
      up={{ to: '/admin/messages', label: t('outreach.sms.title') }}
    >
      <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,36rem)_minmax(0,26rem)]">
        <Form {...form.frame} action={t('outreach.sms.review')}>
          <AudienceFields form={form} groups={groups} />
          <TextArea
            {...message}
            label={t('support.message')}
            maxLength={MAX_BULK_LENGTH}
            hint={t('outreach.sms.size', {
              pages: size.pages,
              left: size.left,
              alphabet: t(`outreach.sms.encoding.${size.encoding}`),
            })}
          />
          {size.encoding === 'ucs2' && (
            <Notice tone="waiting" icon={Languages}>
              {t('outreach.sms.special_letters', {
                letters: size.outsideGsm.slice(0, 10).join(' '),
              })}{' '}
              <button
                type="button"
                className="min-h-6 font-semibold underline"
                onClick={() => message.onChange(toGsm(values.message))}
              >
                {t('outreach.sms.use_plain')}
              </button>
            </Notice>
          )}
        </Form>
        <Panel title={t('outreach.preview')}>
          <SmsBubble text={text.trim()} />
          <p className="text-sm text-soft">{t('outreach.sms.footer_text')}</p>
          {chosen && cost}
        </Panel>
      </div>
      {confirming && (
        <FormDialog
          {...sending.frame}
          title={t('outreach.sms.confirm')}
          text={t('outreach.sms.confirm_text', { name: to })}
          action={t('outreach.sms.send')}
          onClose={() => setConfirming(false)}
        >
          {cost}
        </FormDialog>
      )}
    </InnerPage>
  );
}
