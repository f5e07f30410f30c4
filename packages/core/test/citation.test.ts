import { expect, test } from 'vitest'
import { citationOf } from '../src/index.js'

test.each([
  ['src/db.ts:40-55', { path: 'src/db.ts', start: 40, end: 55 }],
  ['src/db.ts:40', { path: 'src/db.ts', start: 40, end: 40 }],
  ['src/db.ts:40:7', { path: 'src/db.ts', start: 40, end: 40 }],
  ['src/db.ts#L40-L55', { path: 'src/db.ts', start: 40, end: 55 }],
  ['src/db.ts#L40C2-L55C9', { path: 'src/db.ts', start: 40, end: 55 }],
  ['db.ts:4#sha256=00ff', { path: 'db.ts', start: 4, end: 4 }],
  ['./src\\db.ts', { path: 'src/db.ts' }],
  ['src//x/../db.ts', { path: 'src/db.ts' }],
  ['../../db.ts', { path: '../../db.ts' }],
  ['/repo/bin/run', { path: '/repo/bin/run' }],
  ['C:\\repo\\db.ts:3', { path: 'C:/repo/db.ts', start: 3, end: 3 }],
  ['.gitignore', { path: '.gitignore' }],
  ['app/[id]/(shop)/page.tsx', { path: 'app/[id]/(shop)/page.tsx' }],
])('%s is a citation', (ref, citation) => {
  expect(citationOf(ref)).toEqual(citation)
})

test.each([
  'localhost:8080',
  'db.example.com:5432',
  '127.0.0.1:80',
  'note: 3',
  '12:30',
  'v1.2.3',
  '3ebd975',
  'https://example.com/src/db.ts#L4',
  'example.com/docs',
  'git@example.com:a/b.git',
  'owner/repo#12',
  'see src/db.ts',
])('%s is no citation', (ref) => {
  expect(citationOf(ref)).toBeUndefined()
})

test('evidence with a fingerprint names a file, whatever its looks', () => {
  expect(citationOf({ ref: 'Makefile:3' })).toBeUndefined()
  expect(citationOf({ ref: 'Makefile:3', fingerprint: 'x' })).toEqual({ path: 'Makefile', start: 3, end: 3 })
  expect(citationOf({ ref: 'my notes.md', fingerprint: 'x' })).toEqual({ path: 'my notes.md' })
})
