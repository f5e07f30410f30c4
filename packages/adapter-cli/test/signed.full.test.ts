import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { test } from 'vitest'

test.concurrent.for(['Ada Ben Cleo', 'Cleo Ben Ada', 'Ben Ada Cleo'])(
  'three clones that sync in the order %s show one tree, dissent included',
  async (order, { expect }) => {
    const script = fileURLToPath(new URL('../../../examples/three-clones.sh', import.meta.url))
    const { stdout } = await promisify(execFile)('bash', [script, ...order.split(' ')])
    expect(stdout).toMatch(/Cleo supports it: +\w+ {2}contested/)
    expect(stdout).toMatch(
      /support by Cleo.*contest by Ben.*drops writes.*replaced by.*unsafe before commit abc123/s,
    )
    expect(stdout).toMatch(/4 genuine events, 0 problems, 0 notices.\nAll three clones show the same.\n$/)
  },
)
