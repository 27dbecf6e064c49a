import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import type { Call } from '#common/platform/api/call.ts';
import { ROWS_HEADER } from '#common/platform/api/wire.ts';
import type { ApiRequest } from '#src/offline/request.ts';
import { callApi } from './api.ts';
import { failureText } from './failure-text.ts';
import { showError } from './feedback.ts';
import { saveFile } from './files.ts';

export interface Progress {
  bytes: number;
  /** From 0 to 1, where the file's rows can be counted as they arrive. */
  share?: number;
}

export interface Downloader {
  /** Set while a file is on its way. */
  progress?: Progress;
  /** Fetches a file and saves it, or hands it to `then`. A failure is shown. */
  start: <C extends Call>(call: ApiRequest<C>, then?: (file: File) => unknown) => void;
  stop: () => void;
}

const NEWLINE = 10;

export async function readFile(
  response: Response,
  onChunk: (progress: Progress) => void,
): Promise<File> {
  const { headers, body } = response;
  const type = headers.get('content-type') ?? '';
  const rows = type.startsWith('text/csv') ? Number(headers.get(ROWS_HEADER)) : 0;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let [bytes, lines] = [0, 0];
  const reader = body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    chunks.push(read.value);
    bytes += read.value.length;
    if (rows > 0) lines += read.value.filter((byte) => byte === NEWLINE).length;
    onChunk({ bytes, share: rows > 0 ? Math.min(lines / rows, 1) : undefined });
  }
  const name = /filename\*=UTF-8''(.+)/u.exec(headers.get('content-disposition') ?? '')?.[1] ?? '';
  return new File(chunks, decodeURIComponent(name), { type });
}

export function saveDownload(file: File): void {
  saveFile(file, file.name);
}

/** One download at a time. Leaving the screen stops it. */
export function useDownload(): Downloader {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const [progress, setProgress] = useState<Progress>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function fetchFile(call: ApiRequest<Call>, then: (file: File) => unknown): Promise<void> {
    const { signal } = (running.current = new AbortController());
    setProgress({ bytes: 0 });
    const result = await callApi(call, {
      signal,
      download: (response, alive) =>
        readFile(response, (arrived) => {
          alive();
          setProgress(arrived);
        }),
    });
    running.current = undefined;
    setProgress(undefined);
    if (signal.aborted) return;
    if ('data' in result) await then(result.data as File);
    else if (result.error.code) dispatch(showError({ text: failureText(t, result.error) }));
    else
      dispatch(showError({ title: t('shell.offline_title'), text: t('shell.file_needs_network') }));
  }

  return {
    progress,
    start(call, then = saveDownload) {
      if (!running.current) void fetchFile(call, then);
    },
    stop: () => running.current?.abort(),
  };
}
