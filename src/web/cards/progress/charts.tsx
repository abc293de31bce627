import '@mantine/charts/styles.css';
import { BarChart, type BarChartSeries, Heatmap, LineChart } from '@mantine/charts';
import { useElementSize } from '@mantine/hooks';
import { formatNumber } from '../../language/format';
import { formatDay, formatShare } from '../format';
import { cardWords } from '../messages';
import type { Progress } from '../shapes';
import { t } from './messages';

const DAY = 86_400_000;
const INK = 'var(--mantine-color-anchor)';
const LOOK = { h: 200, strokeDasharray: '0', gridColor: 'var(--line)', tickLine: 'none' } as const;

const HEAT = [35, 55, 78, 100].map((share) => `color-mix(in srgb, ${INK} ${share}%, var(--surface-hover))`);
const MONTHS = Array.from({ length: 12 }, (_, at) =>
  formatDay(`2001-${`${at + 1}`.padStart(2, '0')}-01`, { month: 'short' }),
);
const [SQUARE, GAP] = [12, 3];

/** As many of the last year's weeks as there is room for. */
export function Calendar({ progress: { today, days }, label }: { progress: Progress; label: string }) {
  const { ref, width } = useElementSize();
  const weeks = Math.max(1, Math.min(51, Math.floor((width - GAP) / (SQUARE + GAP)) - 1));
  const sinceMonday = (new Date(today).getUTCDay() + 6) % 7;
  // One day of cramming must not turn every other day pale.
  const busy = days.map(({ reviews }) => reviews).sort((a, b) => a - b)[Math.floor(days.length * 0.9)] ?? 1;
  return (
    <div ref={ref} role="img" aria-label={label}>
      <Heatmap
        data={Object.fromEntries(days.map(({ date, reviews }) => [date, reviews]))}
        startDate={new Date(Date.parse(today) - (weeks * 7 + sinceMonday) * DAY).toISOString().slice(0, 10)}
        endDate={today}
        domain={[0, busy]}
        colors={HEAT}
        rectSize={SQUARE}
        gap={GAP}
        rectRadius={3}
        monthsLabelsHeight={18}
        monthLabels={MONTHS}
        withMonthLabels
        withOutsideDates={false}
        withTooltip
        getTooltipLabel={({ date, value }) => `${formatDay(date)}: ${cardWords.reviews(value ?? 0)}`}
      />
    </div>
  );
}

/** Counts by day, side by side. */
export function DayBars({
  days,
  series,
  label,
}: {
  days: { date: string }[];
  series: BarChartSeries[];
  label: string;
}) {
  return (
    <BarChart
      {...LOOK}
      data={days.map((day) => ({ ...day, date: formatDay(day.date, { day: 'numeric', month: 'short' }) }))}
      dataKey="date"
      series={series.map((each) => ({ color: INK, ...each }))}
      withLegend={series.length > 1}
      valueFormatter={formatNumber}
      barProps={{ radius: [3, 3, 0, 0] }}
      xAxisProps={{ minTickGap: 20 }}
      barChartProps={{ title: label, barGap: 0 }}
      yAxisProps={{ allowDecimals: false, width: 44 }}
    />
  );
}

export function RetentionByMonth({ progress: { days, desiredRetention } }: { progress: Progress }) {
  const months = new Map<string, { tested: number; recalled: number }>();
  for (const { date, tested, recalled } of days.filter((day) => day.tested)) {
    const month = formatDay(date, { month: 'short', year: 'numeric' });
    const sum = months.get(month) ?? { tested: 0, recalled: 0 };
    months.set(month, { tested: sum.tested + tested, recalled: sum.recalled + recalled });
  }
  const data = [...months].map(([month, { tested, recalled }]) => ({ month, rate: recalled / tested }));
  if (data.length < 2) return null;
  const lowest = Math.min(desiredRetention - 0.1, ...data.map(({ rate }) => rate));
  return (
    <LineChart
      {...LOOK}
      data={data}
      dataKey="month"
      curveType="linear"
      series={[{ name: 'rate', label: t.recalled, color: INK }]}
      referenceLines={[{ y: desiredRetention, color: 'var(--mantine-color-dimmed)', strokeDasharray: '4 4' }]}
      valueFormatter={(rate) => formatShare(rate)}
      lineChartProps={{ title: t.retention }}
      xAxisProps={{ minTickGap: 20, padding: { left: 16, right: 16 } }}
      yAxisProps={{ domain: [Math.floor(lowest * 5) / 5, 1], width: 44 }}
    />
  );
}
