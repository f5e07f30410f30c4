export type Who = 'cli' | 'mcp' | 'gn' | 'reference' | 'mulch' | 'node' | 'fts5'
/** Those that end in "memory" are in megabytes, and the others in milliseconds. */
export type Work =
  | 'search'
  | 'write'
  | 'write then search'
  | 'prompt hook'
  | 'shell hook'
  | 'worktree'
  | 'worktree while open'
  | 'chain'
  | 'voices'
  | 'citations'
  | 'build'
  | 'pull'
  | 'memory'
  | 'build memory'
/** The number of entries, or the shape of the log in the trials of segments and of growth. */
export type Store = number | 'one file' | 'segments' | 'small' | 'ten times' | 'bad lines'

export interface Series {
  store: Store
  who: Who
  work: Work
  values: number[]
}

/** What a run saves as JSON. Tables, targets and the chart are all made from it. */
export interface Results {
  machine: string
  text: 'real' | 'invented'
  seconds: number
  /** The one-minute load average at the end of each stage. */
  loads: number[]
  series: Series[]
  /** The stages that a failed call or check cut short. */
  failures: string[]
}

export const NAMES: Readonly<Record<Who, string>> = {
  cli: '`moot`',
  mcp: '`moot mcp`',
  gn: '`gn`',
  reference: 'Reference server',
  mulch: "mulch's library",
  node: 'Bare `node` start',
  fts5: 'Bare FTS5 insert',
}

export function valuesOf({ series }: Results, store: Store, who: Who, work: Work): number[] {
  return series.find((each) => each.store === store && each.who === who && each.work === work)?.values ?? []
}

export function sizesOf({ series }: Results): number[] {
  return [...new Set(series.flatMap(({ store }) => (typeof store === 'number' ? store : [])))]
}

export function record(results: Results, store: Store, who: Who, work: Work, value: number): void {
  if (Number.isNaN(value)) return
  const values = valuesOf(results, store, who, work)
  if (values.length === 0) results.series.push({ store, who, work, values })
  values.push(Number(value.toFixed(2)))
}
