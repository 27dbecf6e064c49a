import { Eye, EyeOff, ImagePlus, PencilLine, Trash2, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router-dom';
import {
  addContent,
  editContent,
  getContent,
  publishContent,
  removeContent,
  setPicture,
  unpublishContent,
  type ContentItem,
  type ContentTexts,
} from '#common/console/api/content.ts';
import { isPost, type ContentKind } from '#common/messaging/outreach.ts';
import { IMAGE_TYPES } from '#common/platform/uploads.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { FileButton } from '#src/components/file-button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { callApi } from '#src/lib/api.ts';
import { toFormData, shrinkImage } from '#src/lib/files.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { InnerPage, RecordPage } from '#src/staff/inner-page.tsx';
import { useRunAction, useSaved, useToast } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { ContentBadge, titleOf } from './content-list-page.tsx';
import { SCREENS, forKind } from './kinds.ts';
import { TextsEditor, type Editing } from './texts-editor.tsx';

const PICTURE_SIDE_PX = 1000;

interface SideProps {
  item: ContentItem;
  /** The version that the editor holds, and what to tell of a newer one. */
  version: string;
  onChanged: (item: ContentItem) => void;
}

function PicturePanel({
  item: { _id: id, kind, picture_url: url },
  version,
  onChanged,
}: SideProps): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const [removing, setRemoving] = useState(false);
  async function put(picked: File[]): Promise<Failure | undefined> {
    const files = await Promise.all(picked.map((file) => shrinkImage(file, PICTURE_SIDE_PX)));
    return runMutation(
      { call: forKind(kind, setPicture), params: { id }, body: { version } },
      onChanged,
      { form: toFormData({ version }, 'picture', files) },
    );
  }
  return (
    <Panel title={t('outreach.content.picture')}>
      {url && (
        <img
          src={url}
          alt={t('outreach.content.picture')}
          className="aspect-2/1 w-full rounded-xl object-cover"
        />
      )}
      <div className="flex flex-wrap gap-2 text-sm *:grow">
        <FileButton
          label={t('outreach.content.choose_picture')}
          icon={ImagePlus}
          types={IMAGE_TYPES}
          onPick={(picked) => picked.length > 0 && report(put(picked))}
        />
        {url && (
          <Button icon={X} onClick={() => setRemoving(true)}>
            {t('outreach.content.remove_picture')}
          </Button>
        )}
      </div>
      {removing && (
        <Confirm
          title={t('outreach.content.remove_picture')}
          text={t('outreach.content.remove_picture_text')}
          action={t('outreach.remove')}
          onConfirm={() => report(put([]))}
          onClose={() => setRemoving(false)}
        />
      )}
    </Panel>
  );
}

function StatusPanel({
  item,
  editing,
}: Pick<SideProps, 'item'> & { editing: Editing }): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const runAction = useRunAction();
  const toast = useToast();
  const navigate = useNavigate();
  const [removing, setRemoving] = useState(false);
  const params = { id: item._id };
  const verb = item.status === 'published' ? 'unpublish' : 'publish';
  async function changeStatus(): Promise<Failure | undefined> {
    // What is published is what the preview shows. The editor says why it could not be saved.
    if (verb === 'publish' && !(await editing.save())) return undefined;
    return runMutation(
      { call: forKind(item.kind, verb === 'publish' ? publishContent : unpublishContent), params },
      () => toast(t(`outreach.content.after.${verb}`)),
    );
  }
  const toggle = (): void => report(changeStatus());
  const remove = (): void =>
    runAction({ call: forKind(item.kind, removeContent), params }, t('outreach.removed'), () =>
      navigate(SCREENS[item.kind]),
    );
  return (
    <Panel title={t('history.status')}>
      <p className="text-sm text-soft">
        <ContentBadge status={item.status} /> {t(`outreach.content.status_text.${item.status}`)}
      </p>
      <div className="flex flex-wrap gap-2 text-sm *:grow">
        <Button icon={verb === 'publish' ? Eye : EyeOff} onClick={toggle}>
          {t(`outreach.content.do.${verb}`)}
        </Button>
        <Button look="danger" icon={Trash2} onClick={() => setRemoving(true)}>
          {t('outreach.remove')}
        </Button>
      </div>
      {item.status === 'published' && editing.unsaved && (
        <Notice tone="waiting" icon={PencilLine}>
          {t('outreach.content.unsaved')}
        </Notice>
      )}
      {removing && (
        <Confirm
          title={t('outreach.remove_named', { name: titleOf(item) })}
          text={t('outreach.content.remove_text')}
          action={t('outreach.remove')}
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        />
      )}
    </Panel>
  );
}

function ItemEditor({ item }: Pick<SideProps, 'item'>): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved();
  const mayChange = useCan()('Content:CanUpdate', item._id);
  const [version, setVersion] = useState(item.version);
  const adopt = (stored: ContentItem): void => {
    setVersion(stored.version);
    saved();
  };
  const save = (texts: ContentTexts): Promise<Failure | undefined> =>
    runMutation(
      { call: forKind(item.kind, editContent), params: { id: item._id }, body: { texts, version } },
      adopt,
    );
  return (
    <TextsEditor
      kind={item.kind}
      texts={item.texts}
      action={t('account.save')}
      onSave={mayChange ? save : undefined}
    >
      {(editing) =>
        mayChange && (
          <>
            <StatusPanel item={item} editing={editing} />
            {isPost(item.kind) && <PicturePanel item={item} version={version} onChanged={adopt} />}
          </>
        )
      }
    </TextsEditor>
  );
}

export function ItemPage({ kind }: { kind: ContentKind }): ReactElement {
  const { t } = useTranslation();
  const { id = '' } = useParams();
  const query = useStaffQuery({ call: forKind(kind, getContent), params: { id } });
  return (
    <RecordPage
      query={query}
      titleOf={titleOf}
      up={{ to: SCREENS[kind], label: t(`outreach.content.list.${kind}`) }}
    >
      {(item) => <ItemEditor key={id} item={item} />}
    </RecordPage>
  );
}

export function NewItemPage({ kind }: { kind: ContentKind }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const saved = useSaved();
  const navigate = useNavigate();
  if (!can('Content:CanUpdate')) return <RefusalPage kind="not_authorized" />;
  const open = ({ _id }: ContentItem): unknown => {
    saved();
    return navigate(`${SCREENS[kind]}/${_id}`, { replace: true });
  };
  async function save(texts: ContentTexts, _id: string): Promise<Failure | undefined> {
    const failure = await runMutation(
      { call: forKind(kind, addContent), body: { _id, texts } },
      open,
    );
    if (failure?.code !== 'id_conflict') return failure;
    // An earlier try was stored though its reply was lost, and the text has changed since.
    const params = { id: _id };
    const stored = await callApi({ call: forKind(kind, getContent), params });
    if ('error' in stored) return stored.error;
    return runMutation(
      { call: forKind(kind, editContent), params, body: { texts, version: stored.data.version } },
      open,
    );
  }
  return (
    <InnerPage
      title={t(`outreach.content.add.${kind}`)}
      up={{ to: SCREENS[kind], label: t(`outreach.content.list.${kind}`) }}
    >
      <TextsEditor kind={kind} action={t('outreach.content.save_draft')} onSave={save} />
    </InnerPage>
  );
}
