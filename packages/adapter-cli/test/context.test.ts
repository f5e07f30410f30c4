import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from './support/cli.js'

const CODE = 'export const pool = connect({ size: 1 })\nexport const idle = pool.idleFor(30)\n'
const idsOf = ({ entries }) => entries.map(({ id }) => id)

test('context takes a query and files in any order, and prints nothing when nothing is relevant', async () => {
  const { add, put, ok, json, run, root } = project()
  for (const name of ['src/pool.ts', 'src/my queue.ts']) put(name, CODE)
  const pool = await add('One connection only.', { evidence: ['src/pool.ts:1-2'] })
  const queue = await add('Order matters.', { evidence: ['src/my queue.ts'] })
  const retries = await add('Webhook retries stop at three.')
  for (const line of [
    ['webhook', 'retries', '--files', 'src/pool.ts', 'src/my queue.ts'],
    ['--files', 'src/pool.ts', '--files=src/my queue.ts', '--budget', '900', 'webhook retries'],
    ['--files', join(root, 'src/pool.ts'), 'src\\my queue.ts', '--', 'webhook retries'],
    ['--files', 'pool.ts', './my queue.ts', '-C', 'src', 'webhook retries'],
  ]) {
    const ids = idsOf(await json('context', ...line))
    expect([ids[0], ids.slice(1).sort()], line.join(' ')).toEqual([retries, [pool, queue].sort()])
  }
  expect(await ok('context', 'thanks, go on', '--files', 'other.ts')).toBe('')
  expect((await run(['context', '--budget', 'lots'])).status).toBe(2)
  expect((await run(['context', '--files', '--json'])).status).toBe(2)
})

test('the budget counts the final line end', async () => {
  const { add, ok } = project()
  await add('Webhook retries stop at three.')
  const sizes = await Promise.all(
    [0, 90, 400].map(async (budget) => [(await ok('context', '--budget', String(budget))).length, budget]),
  )
  const [[bare]] = sizes.slice(1)
  sizes.push([(await ok('context', '--budget', String(bare - 1))).length, bare - 1])
  expect(bare).toBeGreaterThan(0)
  for (const [size, budget] of sizes) expect(size).toBeLessThanOrEqual(budget)
})

test('a citation is marked when stale, and found after its file has moved', async () => {
  const { add, put, ok, root } = project()
  put('src/index.js', CODE)
  put('src/pool.js', `// The pool.\n${CODE}`)
  await add('One connection only.', { evidence: ['src/pool.js:2-3'] })
  put('lib/pool.ts', '')
  renameSync(join(root, 'src/pool.js'), join(root, 'lib/pool.ts'))
  expect(await ok('context', '--files', 'lib/pool.ts')).toContain(
    '(moved to lib/pool.ts:2-3): src/pool.js:2-3',
  )
  put('src/pool.js', CODE.replace('1', '9'))
  expect(await ok('context', '--files', 'src/pool.js')).toContain('STALE')
})
