import { useState, type ReactElement } from 'react';
import { sum } from '#common/platform/money/split.ts';

export interface Bar {
  /** Under the bar, where there is room. */
  tick: string;
  title: string;
  /** One for each series. */
  values: number[];
}

interface BarChartProps {
  label: string;
  series: string[];
  bars: Bar[];
  format: (value: number) => string;
  tall?: boolean;
}

const COLOURS = ['bg-chart-1', 'bg-chart-2', 'bg-chart-3', 'bg-chart-4', 'bg-chart-5', 'bg-edge'];
/** How many letters of ticks fit under a phone's chart. */
const TICK_LETTERS = 30;

function colourOf(index: number): string {
  return COLOURS[Math.min(index, COLOURS.length - 1)] ?? '';
}

/** Stacked bars with a legend of totals. Pointing at a bar shows its own figures; a screen reader gets a table. */
export function BarChart({ label, series, bars, format, tall }: BarChartProps): ReactElement {
  const [pointed, setPointed] = useState<number>();
  const shown = pointed === undefined ? undefined : bars[pointed];
  const heightOf = ({ values }: Bar): number => sum(values.map((value) => Math.max(value, 0)));
  const highest = Math.max(1, ...bars.map(heightOf));
  const tickEvery = Math.ceil((bars.length * (bars[0]?.tick.length ?? 1)) / TICK_LETTERS);

  return (
    <figure className="relative">
      <div aria-hidden>
        <p className="mb-1 flex h-5 justify-between gap-2 text-xs text-soft tabular-nums">
          <span className="truncate">{shown?.title ?? label}</span>
          {shown ? (
            <strong className="shrink-0 text-ink">{format(sum(shown.values))}</strong>
          ) : (
            tall && highest > 1 && <span>{format(highest)}</span>
          )}
        </p>
        <div
          className={`flex touch-pan-y ${tall ? 'h-48 border-t border-dashed border-line lg:h-80' : 'h-28'}`}
          onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPointed(undefined)}
        >
          {bars.map((bar, index) => (
            <div
              key={bar.title}
              className={`flex min-w-0 flex-1 flex-col items-center ${shown && shown !== bar ? 'opacity-40' : ''}`}
              onPointerEnter={({ pointerType }) => pointerType === 'mouse' && setPointed(index)}
              onPointerUp={({ pointerType }) =>
                pointerType !== 'mouse' && setPointed(shown === bar ? undefined : index)
              }
            >
              <div className="flex w-full grow items-end justify-center border-b border-line">
                <div
                  className="flex w-[70%] max-w-10 flex-col-reverse overflow-hidden rounded-t-sm"
                  style={{ height: `${(heightOf(bar) / highest) * 100}%` }}
                >
                  {bar.values.map(
                    (value, part) =>
                      value > 0 && (
                        <div
                          key={series[part]}
                          className={colourOf(part)}
                          style={{ flexGrow: value }}
                        />
                      ),
                  )}
                </div>
              </div>
              <span className="h-5 text-xs/5 whitespace-nowrap text-soft">
                {index % tickEvery === Math.floor(tickEvery / 2) && bar.tick}
              </span>
            </div>
          ))}
        </div>
      </div>
      <ul className={`mt-2 grid gap-x-6 gap-y-1 text-sm ${tall ? 'sm:grid-cols-2' : ''}`}>
        {series.map((name, part) => (
          <li key={name} className="flex items-center gap-2">
            <span className={`size-2.5 shrink-0 rounded-full ${colourOf(part)}`} />
            <span className="min-w-0 grow truncate text-soft">{name}</span>{' '}
            <span className="font-medium tabular-nums">
              {format(sum((shown ? [shown] : bars).map(({ values }) => values[part] ?? 0)))}
            </span>
          </li>
        ))}
      </ul>
      <div className="sr-only">
        <table>
          <caption>{label}</caption>
          <tbody>
            {bars.map(({ title, values }) => (
              <tr key={title}>
                <th scope="row">{title}</th>
                <td>{format(sum(values))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </figure>
  );
}
