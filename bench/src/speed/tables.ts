import { median, quantile, ratio, tableOf } from '../report.js'
import { NAMES, type Results, type Store, sizesOf, valuesOf, type Who, type Work } from './results.js'
import { SEGMENTED, TARGETS } from './targets.js'

/** With fewer rounds than this, a cell says how many. */
const FEW_ROUNDS = 7
const ABSENT = '–'

const WORKS: readonly [Work, string][] = [
  ['search', 'Search'],
  ['prompt hook', 'Prompt hook'],
  ['shell hook', 'Hook after a shell command'],
  ['write', 'Write'],
  ['write then search', 'Write then search'],
  ['pull', 'Search after `git pull`'],
  ['build', 'Cold build'],
  ['worktree', 'New worktree'],
  ['worktree while open', 'The same, beside a server'],
  ['build memory', 'Peak memory of a cold build'],
  ['memory', 'Peak memory of searching'],
]
const SIDES: readonly { title: string; ours: Who; peers: Who[]; floors: Who[] }[] = [
  { title: 'CLI', ours: 'cli', peers: ['gn'], floors: ['node', 'fts5'] },
  { title: 'MCP', ours: 'mcp', peers: ['reference', 'mulch'], floors: [] },
]

export function rounded(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: value < 1 ? 2 : value < 20 ? 1 : 0 })
}

function cell(values: readonly number[], work: Work): string {
  if (values.length === 0) return ABSENT
  if (work.endsWith('memory')) return `${rounded(median(values))} MB`
  const [unit, size] = median(values) < 1000 ? ['ms', 1] : ['s', 1000]
  const at = (share: number): string => rounded(quantile(values, share) / size)
  const notes = [
    ...(values.length > 1 ? [`${at(0.1)}–${at(0.9)}`] : []),
    ...(values.length < FEW_ROUNDS ? [`n=${values.length}`] : []),
  ]
  return `${rounded(median(values) / size)} ${unit} (${notes.join(', ')})`
}

function times(figure: number): string {
  return Number.isNaN(figure) ? ABSENT : `**${rounded(figure)}**`
}

function sideTable(results: Results, { title, ours, peers, floors }: (typeof SIDES)[number]): string[] {
  const sizes = sizesOf(results)
  const rows = WORKS.flatMap(([work, name]) => {
    const of = (size: number, who: Who): number[] => valuesOf(results, size, who, work)
    const measured = [ours, ...peers, ...floors].filter((who) =>
      sizes.some((size) => of(size, who).length > 0),
    )
    return measured.flatMap((who) => {
      const row = [who === ours ? name : '', NAMES[who], ...sizes.map((size) => cell(of(size, who), work))]
      if (who === ours) return [row]
      const [above, below] = peers.includes(who) ? [who, ours] : [ours, who]
      const label = peers.includes(who) ? 'peer ÷ ours' : 'ours ÷ bare'
      return [row, ['', label, ...sizes.map((size) => times(ratio(of(size, above), of(size, below))))]]
    })
  })
  const head = [title, 'Entries', ...sizes.map((size) => size.toLocaleString('en'))]
  return rows.length > 0 ? [tableOf(head, rows)] : []
}

function segmentTable(results: Results): string[] {
  const rows = SIDES.flatMap(({ title, ours }) =>
    WORKS.flatMap(([work, name]) => {
      const of = (store: Store): number[] => valuesOf(results, store, ours, work)
      const [one, many] = [of('one file'), of('segments')]
      return one.length > 0 ? [[`${title}: ${name}`, cell(one, work), cell(many, work)]] : []
    }),
  )
  const [entries, segments] = [SEGMENTED.entries, SEGMENTED.segments].map((count) =>
    count.toLocaleString('en'),
  )
  return rows.length > 0
    ? [tableOf([`${entries} entries`, 'In one file', `In ${segments} segments`], rows)]
    : []
}

function targetTable(results: Results): string {
  const rows = TARGETS.map(({ name, bound, limit, figure }) => {
    const value = figure((...series) => valuesOf(results, ...series))
    if (Number.isNaN(value)) return [name, `${bound} ${limit}`, ABSENT, 'not measured']
    const isMet = bound === 'at least' ? value >= limit : value <= limit
    return [name, `${bound} ${limit}`, value.toFixed(value < 10 ? 2 : 0), isMet ? 'met' : '**missed**']
  })
  return tableOf(['Target', 'Bound', 'Measured', 'Verdict'], rows)
}

/** All of a run, as Markdown. */
export function reportOf(results: Results): string {
  return [
    `One run of ${results.seconds} seconds, with ${results.text} text, on ${results.machine}, at load averages of ${Math.min(...results.loads)} to ${Math.max(...results.loads)}.`,
    ...results.failures.map((failure) => `**Cut short** at ${failure}`),
    targetTable(results),
    ...SIDES.flatMap((side) => sideTable(results, side)),
    ...segmentTable(results),
  ].join('\n\n')
}
