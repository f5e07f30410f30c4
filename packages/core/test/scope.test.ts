import { afterEach, expect, test, vi } from 'vitest'
import { fold } from '../src/fold/fold.js'
import { formatDay, isExpired } from '../src/model/days.js'
import { basesAbove, checkScope, evidencePattern, governs, patternBases } from '../src/model/scope.js'

afterEach(() => vi.unstubAllEnvs())

test.each([
  ['src/billing', ['src/billing', 'src/billing/a/b.ts'], ['src/billing2/a.ts', 'lib/src/billing/a.ts']],
  ['src/billing/**', ['src/billing/a.ts', 'src/billing/.env'], ['src/a.ts']],
  ['*.sql', ['a.sql', 'db/.old/a.sql'], ['a.sqlite']],
  ['./*.md', ['README.md'], ['docs/a.md']],
  ['src/*.ts', ['src/a.ts'], ['src/a/b.ts']],
  ['src/**.ts', ['src/a.ts', 'src/a/b.ts'], ['a.ts']],
  ['src/**/test/*.ts', ['src/test/a.ts', 'src/test/x/test/a.ts'], ['src/test/x/a.ts']],
  ['{src,lib/{a,b}}/*.{c,h}', ['src/x.c', 'lib/b/x.h'], ['lib/x.c']],
  ['app/[id]/*.tsx', ['app/[id]/page.tsx'], ['app/i/page.tsx']],
  ['app/(auth)/[...slug]', ['app/(auth)/[...slug]/page.tsx'], ['app/auth/s']],
  ['*.[ch]', ['lib/url.c', 'url.h'], ['url.o']],
  ['db/[0-9]?_*', ['db/1a_x'], ['db/a1_x']],
  ['{{name}}/a', ['{{name}}/a'], ['name/a']],
])('%s', (pattern, inside, outside) => {
  expect([...inside, ...outside].filter((path) => governs(pattern, path))).toEqual(inside)
  for (const path of inside)
    expect(patternBases(pattern).some((base) => basesAbove(path).includes(base))).toBe(true)
})

test('patterns that make a backtracking matcher run for ever end', () => {
  expect(governs(`${'*a'.repeat(200)}b`, 'a'.repeat(250))).toBe(false)
  expect(governs(`${'**/a/'.repeat(100)}b`, 'a/'.repeat(200))).toBe(false)
  expect(governs('{a,b}'.repeat(100), 'a')).toBe(false)
  expect(() => checkScope(['{a,b}'.repeat(100)])).toThrow(/over 64 patterns/)
})

test('evidence is a pattern if it is a glob or may be a folder', () => {
  const patterns = (refs) => refs.map((ref) => evidencePattern({ ref }))
  expect(patterns(['src/billing', '.\\conf.d\\', 'src/**/*.sql', '.github'])).toEqual([
    'src/billing',
    'conf.d',
    'src/**/*.sql',
    '.github',
  ])
  const others = [
    'src/a.ts',
    'src/a:3',
    '3ebd975',
    'https://example.com/a',
    'see src/billing',
    '../x',
    '/etc',
  ]
  expect(patterns(others).filter(Boolean)).toEqual([])
})

test('a time is shown as the local day, and a date without one as itself', () => {
  vi.stubEnv('TZ', 'America/Los_Angeles')
  const times = [
    '2024-03-06T07:30:00.000Z',
    '2024-03-05T00:00:00.000Z',
    '2024-03-05',
    '1970-01-01T00:00:00.000Z',
  ]
  expect(times.map(formatDay)).toEqual(['2024-03-05', '2024-03-05', '2024-03-05', 'undated'])
  expect(isExpired({ until: '2024-03-05' }, new Date('2024-03-06T07:59:00Z'))).toBe(false)
  expect(isExpired({ until: '2024-03-05' }, new Date('2024-03-06T08:00:00Z'))).toBe(true)
})

test('a pin on one branch and an edit on another both hold', () => {
  const base = { v: 1, at: '2025-01-01T10:00:00.000Z', author: 'ann', entry: 'w', seen: ['w'] }
  for (const [pin, edit] of ['ab', 'ba']) {
    const [entry] = fold([
      { ...base, type: 'write', id: 'w', seen: [], topics: ['t'], text: 'Old' },
      { ...base, type: 'evidence', id: pin, evidence: [], upkeep: true, pinned: true },
      { ...base, type: 'edit', id: edit, topics: ['t'], text: 'New' },
    ])
    expect(entry).toMatchObject({ text: 'New', pinned: true, conflict: null })
  }
})
