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
  scale: number = 1,
): Target {
  return {
    name,
    bound,
    limit,
    figure: (values) => (median(values(...above)) / median(values(...below))) * scale,
  }
}

function faster(name: string, limit: number, size: number, who: 'cli' | 'mcp', work: Work): Target {
  return quotient(
    name,
    'at least',
    limit,
    [size, who === 'cli' ? 'gn' : 'reference', work],
    [size, who, work],
  )
}

function segmented(name: string, who: Who, work: Work): Target {
  return quotient(
    `${name}, 5,000 segments once compacted ÷ one file`,
    'at most',
    1.5,
    ['compacted', who, work],
    ['one file', who, work],
  )
}

function megabytes(name: string, limit: number, ...series: Parameters<Lookup>): Target {
  return { name, bound: 'at most', limit, figure: (values) => median(values(...series)) }
}

export const TARGETS: readonly Target[] = [
  faster('CLI search at 100,000, times faster than `gn`', 5, 100_000, 'cli', 'search'),
  faster('CLI write then search at 10,000, times faster than `gn`', 5, 10_000, 'cli', 'write then search'),
  faster('MCP search at 100,000, times faster than the reference server', 20, 100_000, 'mcp', 'search'),
  faster('MCP write at 100,000, times faster than the reference server', 50, 100_000, 'mcp', 'write'),
  quotient(
    'CLI search at 1,000 ÷ bare `node` start',
    'at most',
    2.5,
    [1000, 'cli', 'search'],
    [1000, 'node', 'search'],
  ),
  quotient(
    'CLI search, 5,000 segments left as they are ÷ one file',
    'at most',
    1.5,
    ['segments', 'cli', 'search'],
    ['one file', 'cli', 'search'],
  ),
  segmented('CLI search', 'cli', 'search'),
  segmented('CLI write', 'cli', 'write'),
  segmented('MCP search', 'mcp', 'search'),
  segmented('MCP write', 'mcp', 'write'),
  quotient(
    'Cold build at 100,000 ÷ bare FTS5 insert',
    'at most',
    3,
    [100_000, 'cli', 'build'],
    [100_000, 'fts5', 'build'],
  ),
  quotient(
    'Cold build at 1,000,000 ÷ bare FTS5 insert',
    'at most',
    3,
    [1e6, 'cli', 'build'],
    [1e6, 'fts5', 'build'],
  ),
  quotient(
    'Cold build for each entry, at 1,000,000 ÷ at 100,000',
    'at most',
    1.25,
    [1e6, 'cli', 'build'],
    [100_000, 'cli', 'build'],
    0.1,
  ),
  megabytes('Peak MB of a cold build at 1,000,000', 400, 1e6, 'cli', 'build memory'),
  megabytes('Peak MB of a CLI search at 100,000', 150, 100_000, 'cli', 'memory'),
  quotient(
    'CLI search just after a write ÷ any other, at 100,000',
    'at most',
    1.25,
    [100_000, 'cli', 'search after write'],
    [100_000, 'cli', 'search'],
  ),
]
