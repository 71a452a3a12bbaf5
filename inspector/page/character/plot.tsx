import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import type { GaugeView } from '../../../machines/types/view.js';
import type { GaugeMarks, Mark } from '../../protocol.js';
import { useSize } from '../common/use-size.js';
import { clockText, numberText } from '../common/words.js';

interface Props {
  data: [number[], (number | null)[]];
  /** Wide enough for all the data, also from before a change of the maximum. */
  bounds: [number, number];
  from: number;
  to: number;
  /** Where the dot goes. */
  age: number;
  gauge: GaugeView;
  spec: GaugeMarks;
}

const FONT = 'Inter, system-ui, sans-serif';
const LABEL_HEIGHT = 11;

/** A canvas knows no CSS variables. */
function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function marksOf({ spec, gauge }: Props): Mark[] {
  return spec.marks.map((mark) => (spec.isRelative ? { ...mark, level: (mark.level * gauge.max) / 100 } : mark));
}

function markText({ band, edge, sign, level }: Mark): string {
  return `${edge === 'leave' ? 'leaves ' : ''}${band} ${sign} ${numberText(level)}`;
}

export function Plot(props: Props): VNode {
  const [ref, size] = useSize();
  const plot = useRef<uPlot | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    if (size.width === 0 || size.height === 0) return;
    const axis: uPlot.Axis = {
      stroke: () => colour('muted'),
      font: `10px ${FONT}`,
      ticks: { show: false },
      grid: { show: false },
      gap: 3,
    };
    const options: uPlot.Options = {
      ...size,
      padding: [6, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => [latest.current.from, latest.current.to] },
        y: { range: () => latest.current.bounds },
      },
      axes: [
        {
          ...axis,
          size: 17,
          space: 44,
          incrs: [5000, 10_000, 15_000, 30_000, 60_000],
          values: (_, ages) => ages.map((age) => clockText(age).slice(0, -2)),
        },
        { ...axis, size: 28, space: 26, values: (_, levels) => levels.map(numberText) },
      ],
      series: [{}, { stroke: () => colour('accent'), width: 2, points: { show: false }, pxAlign: false }],
      hooks: { drawAxes: [(it) => drawBands(it, latest.current)], draw: [(it) => drawOverlay(it, latest.current)] },
    };
    plot.current = new uPlot(options, latest.current.data, ref.current as HTMLDivElement);
    return () => {
      plot.current?.destroy();
      plot.current = undefined;
    };
  }, [size]);
  useLayoutEffect(() => plot.current?.setData(props.data));

  const range = props.bounds.map(numberText).join(' to ');
  const label = [`Plot of ${props.spec.name}, ${range}`, ...marksOf(props).map(markText)].join('; ');
  return <div class="plot" ref={ref} role="img" aria-label={label} title={label} />;
}

/** Between the level that enters a band and the one that leaves it, the state depends on the past. That is shaded. */
function drawBands(plot: uPlot, props: Props): void {
  const { ctx, bbox } = plot;
  const { pxRatio } = uPlot;
  const marks = marksOf(props);
  const yOf = (level: number): number => Math.round(plot.valToPos(level, 'y', true));
  ctx.save();
  ctx.fillStyle = colour('well');
  ctx.fillRect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.fillStyle = ctx.strokeStyle = colour('warn');
  ctx.lineWidth = pxRatio;
  for (const { band, edge, level } of marks) {
    const y = yOf(level);
    const enter = marks.find((it) => it.band === band && it.edge === 'enter');
    ctx.globalAlpha = 0.1;
    if (edge === 'leave' && enter) ctx.fillRect(bbox.left, y, bbox.width, yOf(enter.level) - y);
    ctx.globalAlpha = 0.7;
    ctx.setLineDash(edge === 'leave' ? [3 * pxRatio, 3 * pxRatio] : []);
    ctx.stroke(new Path2D(`M${bbox.left} ${y + pxRatio / 2}h${bbox.width}`));
  }
  ctx.restore();
}

function drawOverlay(plot: uPlot, props: Props): void {
  const { ctx, bbox } = plot;
  const { pxRatio } = uPlot;
  const height = LABEL_HEIGHT * pxRatio;
  ctx.save();
  ctx.font = `${10 * pxRatio}px ${FONT}`;
  ctx.textAlign = 'left';
  ctx.textBaseline = 'middle';
  // A label goes over its line, or else under it. With no room for either, the plot's tooltip still has it.
  const used: number[] = [];
  const all = marksOf(props);
  const labelled = all.length * 2.5 * height > bbox.height ? all.filter(({ edge }) => edge === 'enter') : all;
  for (const mark of labelled.sort((a, b) => b.level - a.level)) {
    const line = plot.valToPos(mark.level, 'y', true);
    const y = [line - height / 2, line + height / 2 + 2 * pxRatio].find(
      (at) => at > bbox.top && at < bbox.top + bbox.height && used.every((other) => Math.abs(other - at) >= height),
    );
    if (y === undefined) continue;
    used.push(y);
    const text = markText(mark);
    ctx.fillStyle = colour('panel');
    ctx.globalAlpha = 0.75;
    ctx.fillRect(bbox.left, y - height / 2, ctx.measureText(text).width + 8 * pxRatio, height - pxRatio);
    ctx.fillStyle = colour('warn-text');
    ctx.globalAlpha = 1;
    // Squeezed to fit, since a number that is cut off reads as another.
    const x = bbox.left + 4 * pxRatio;
    ctx.fillText(text, x, y, ctx.canvas.width - x);
  }
  ctx.fillStyle = colour('accent');
  ctx.beginPath();
  ctx.arc(
    plot.valToPos(props.age, 'x', true),
    plot.valToPos(props.gauge.value, 'y', true),
    3.5 * pxRatio,
    0,
    2 * Math.PI,
  );
  ctx.fill();
  ctx.restore();
}
