import { median } from '../report.js'
import { NAMES, type Results, sizesOf, valuesOf, type Who, type Work } from './results.js'
import { rounded } from './tables.js'

const PANELS: readonly [title: string, work: Work, ours: Who, peer: Who][] = [
  ['CLI search', 'search', 'cli', 'gn'],
  ['CLI write then search', 'write then search', 'cli', 'gn'],
  ['Cold build', 'build', 'cli', 'gn'],
  ['MCP search', 'search', 'mcp', 'reference'],
  ['MCP write', 'write', 'mcp', 'reference'],
  ['Search after git pull', 'pull', 'cli', 'gn'],
]
const COLUMNS = 3
const WIDTH = 300
const HEIGHT = 240
const PLOT: Record<'left' | 'right' | 'top' | 'bottom', number> = {
  left: 78,
  right: 268,
  top: 66,
  bottom: 204,
}
/** Told apart also by those who confuse red and green. */
const COLOURS: readonly string[] = ['#0b62b4', '#b85200']

function duration(ms: number): string {
  return ms < 1000 ? `${rounded(ms)} ms` : `${rounded(ms / 1000)} s`
}

function text(x: number, y: number, words: string, attributes: string = ''): string {
  return `<text x="${x.toFixed(0)}" y="${y.toFixed(0)}" ${attributes}>${words}</text>`
}

function panel(results: Results, [title, work, ...whos]: (typeof PANELS)[number]): string[] {
  const sizes = sizesOf(results)
  const lines = whos.map((who) => sizes.map((size) => median(valuesOf(results, size, who, work))))
  const powers = lines.flat().filter(Number.isFinite).map(Math.log10)
  if (powers.length === 0) return []
  const low = Math.floor(Math.min(...powers))
  const high = Math.floor(Math.max(...powers)) + 1
  const x = (index: number): number =>
    PLOT.left + ((PLOT.right - PLOT.left) * index) / Math.max(1, sizes.length - 1)
  const y = (ms: number): number =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (Math.log10(ms) - low)) / (high - low)

  const grid = Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step)).flatMap((ms) => [
    `<path d="M${PLOT.left - 20} ${y(ms).toFixed(0)}H${PLOT.right + 20}" stroke="#e2e2e2"/>`,
    text(PLOT.left - 24, y(ms) + 4, duration(ms), 'text-anchor="end"'),
  ])
  const axis = sizes.map((size, index) =>
    text(x(index), PLOT.bottom + 26, size.toLocaleString('en'), 'text-anchor="middle"'),
  )
  const plots = lines.flatMap((line, side) => {
    const colour = COLOURS[side]
    const points = line.flatMap((ms, index) => (Number.isFinite(ms) ? { ms, index } : []))
    if (points.length === 0) return []
    const marks = points.flatMap(({ ms, index }) => {
      const isLower = ms < (lines[1 - side]?.[index] ?? Number.NaN)
      return [
        `<circle cx="${x(index).toFixed(0)}" cy="${y(ms).toFixed(0)}" r="3" fill="${colour}"/>`,
        text(x(index), y(ms) + (isLower ? 15 : -8), duration(ms), `text-anchor="middle" fill="${colour}"`),
      ]
    })
    const path = points.map(({ ms, index }) => `${x(index).toFixed(0)},${y(ms).toFixed(0)}`).join(' ')
    return [
      text(20 + side * 90, 42, `● ${NAMES[whos[side] as Who].replaceAll('`', '')}`, `fill="${colour}"`),
      `<polyline points="${path}" fill="none" stroke="${colour}" stroke-width="2"/>`,
      ...marks,
    ]
  })
  return [text(20, 24, title, 'font-size="14" font-weight="bold" fill="#222"'), ...grid, ...axis, ...plots]
}

/** Median times by size, as SVG. It has a background of its own, so that a dark page shows it too. */
export function chartOf(results: Results): string {
  const panels = PANELS.map((each) => panel(results, each)).filter((parts) => parts.length > 0)
  const [width, height] = [COLUMNS * WIDTH, Math.ceil(panels.length / COLUMNS) * HEIGHT + 30]
  const caption = 'Median time by number of entries, on a logarithmic scale. Lower is better.'
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="11" fill="#555">`,
    `<title>${caption}</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...panels.flatMap((parts, index) => [
      `<g transform="translate(${(index % COLUMNS) * WIDTH} ${Math.floor(index / COLUMNS) * HEIGHT})">`,
      ...parts,
      '</g>',
    ]),
    text(20, height - 10, caption),
    '</svg>\n',
  ].join('\n')
}
