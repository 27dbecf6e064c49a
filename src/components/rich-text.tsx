import type { ReactElement, ReactNode } from 'react';
import { parseMarkup, type Span } from '#src/lib/parse-markup.ts';

function show(spans: Span[]): ReactNode {
  return spans.map(({ kind, text }, place) => {
    const key = `${kind}${String(place)}`;
    if (kind === 'bold') return <strong key={key}>{text}</strong>;
    if (kind === 'plain') return text;
    return (
      <a
        key={key}
        href={text}
        target="_blank"
        rel="noreferrer"
        className="break-all text-accent underline"
      >
        {text}
      </a>
    );
  });
}

export function RichText({ text }: { text: string }): ReactElement {
  return (
    <div className="flex flex-col gap-3 leading-relaxed whitespace-pre-line">
      {parseMarkup(text).map((block, place) => {
        const key = `${block.kind}${String(place)}`;
        if (block.kind === 'list') {
          return (
            <ul key={key} className="list-disc pl-5">
              {block.items.map((spans, line) => (
                <li key={`${key}-${String(line)}`}>{show(spans)}</li>
              ))}
            </ul>
          );
        }
        return block.kind === 'heading' ? (
          <h2 key={key} className="mt-2 text-lg font-bold">
            {show(block.spans)}
          </h2>
        ) : (
          <p key={key}>{show(block.spans)}</p>
        );
      })}
    </div>
  );
}
