import { median } from '../report.js'
import type { Store, Who, Work } from './results.js'

export const SEGMENTED: { entries: number; segments: number } = { entries: 10_000, segments: 5000 }

type Lookup = (store: Store, who: Who, work: Work) => number[]

export interface Target {
  name: string
  bound: 'at least' | 'at most'
  limit: number
  /** NaN when the run did not measure it. */
  figure(values: Lookup): number
}

function quotient(
  name: string,
  bound: Target['bound'],
  limit: number,
  above: Parameters<Lookup>,
  below: Parameters<Lookup>,
): Target {
  return {
    name,
    bound,
    limit,
    figure: (values) => median(values(...above)) / median(values(...below)),
  }
}

function faster(name: string, limit: number, work: Work): Target {
  return quotient(name, 'at least', limit, [100_000, 'reference', work], [100_000, 'mcp', work])
}

function overBare(name: string, limit: number, work: Work): Target {
  return quotient(
    `${name} at 1,000 ÷ bare \`node\` start`,
    'at most',
    limit,
    [1000, 'cli', work],
    [1000, 'node', work],
  )
}

function segmented(name: string, who: Who, work: Work): Target {
  return quotient(
    `${name}, 5,000 segments ÷ one file`,
    'at most',
    1.25,
    ['segments', who, work],
    ['one file', who, work],
  )
}

function overBuild(name: string, work: Work): Target {
  return quotient(
    `${name} at 100,000 ÷ cold build`,
    'at most',
    0.1,
    [100_000, 'cli', work],
    [100_000, 'cli', 'build'],
  )
}

function grown(name: string, work: Work): Target {
  return quotient(name, 'at most', 10, ['ten times', 'cli', work], ['small', 'cli', work])
}

function absolute(name: string, limit: number, ...series: Parameters<Lookup>): Target {
  return { name, bound: 'at most', limit, figure: (values) => median(values(...series)) }
}

export const TARGETS: readonly Target[] = [
  overBare('CLI search', 1.8, 'search'),
  overBare('Prompt hook', 1.8, 'prompt hook'),
  overBare('Hook after a shell command', 1.8, 'shell hook'),
  overBare('CLI write', 2.5, 'write'),
  overBare('Search after `git pull`', 3, 'pull'),
  {
    name: 'CLI search at 1,000,000 ÷ at 1,000',
    bound: 'at most',
    limit: 1.5,
    // The two are measured minutes apart, so each is taken against the bare starts beside it.
    figure(values) {
      const at = (size: number): number =>
        median(values(size, 'cli', 'search')) / median(values(size, 'node', 'search'))
      return at(1e6) / at(1000)
    },
  },
  segmented('CLI search', 'cli', 'search'),
  segmented('CLI write', 'cli', 'write'),
  segmented('Search after `git pull`', 'cli', 'pull'),
  segmented('MCP search', 'mcp', 'search'),
  segmented('MCP write', 'mcp', 'write'),
  quotient(
    'Cold build at 100,000 ÷ bare FTS5 insert',
    'at most',
    2.5,
    [100_000, 'cli', 'build'],
    [100_000, 'fts5', 'build'],
  ),
  absolute('Peak MB of a cold build at 1,000,000', 200, 1e6, 'cli', 'build memory'),
  overBuild('New worktree', 'worktree'),
  overBuild('New worktree beside a running server', 'worktree while open'),
  faster('MCP search at 100,000, times faster than the reference server', 100, 'search'),
  faster('MCP write at 100,000, times faster than the reference server', 200, 'write'),
  grown('A chain of 500 replacements ÷ of 50', 'chain'),
  grown('1,000 voices on an entry ÷ 100', 'voices'),
  grown('3,000 stale citations ÷ 300', 'citations'),
  absolute('Milliseconds to index a million bad lines', 1000, 'bad lines', 'cli', 'build'),
  absolute('Peak MB for a million bad lines', 256, 'bad lines', 'cli', 'build memory'),
]
