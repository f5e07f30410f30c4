import { appendFileSync, rmSync, writeFileSync } from 'node:fs'
import { removeTemporaryFiles } from '@mootbook/node'
import { expect, test } from 'vitest'
import { folder, put, snapshot } from '../../store-jsonl/test/helpers.js'
import { Batch } from '../src/write.js'

/** Deletes a file's first line and appends to another, while `meanwhile` plays a program without our lock. */
function rewriteWhile(root, meanwhile) {
  const path = put(root, 'a', '{"n":1}\n{"n":2}\n')
  Batch.run((batch) => {
    batch.rewrite({ name: 'a', path }, ({ n }) => (n === 1 ? null : undefined))
    batch.append({ name: 'b', path: put(root, 'b', '') }, [{}])
    meanwhile(path, root)
  })
}

test('a line that is added during a rewrite is carried over', () => {
  const root = folder()
  rewriteWhile(root, (path) => appendFileSync(path, '{"n":3}\n'))
  expect(snapshot(root)).toEqual({ a: '{"n":2}\n{"n":3}\n', b: '{}\n' })
})

test.each([
  ['the file is edited', (path) => writeFileSync(path, '{"n":9}\n'), { a: '{"n":9}\n' }],
  ['the file is removed', (path) => rmSync(path), {}],
  [
    'the copy is swept away',
    (path, root) => {
      appendFileSync(path, '{"n":3}\n')
      removeTemporaryFiles(root)
    },
    { a: '{"n":1}\n{"n":2}\n{"n":3}\n' },
  ],
])('a rewrite during which %s is taken back, to be tried again', (_, meanwhile, left) => {
  const root = folder()
  expect(() => rewriteWhile(root, meanwhile)).toThrow(expect.objectContaining({ code: 'CONFLICT' }))
  expect(snapshot(root)).toEqual({ ...left, b: '' })
})
