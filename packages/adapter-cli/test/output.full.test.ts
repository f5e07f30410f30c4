import { expect, test } from 'vitest'
import { ESC, HAS_SCRIPT, NO_SCRIPT, project } from './support/cli.js'

// output.test.ts covers the details, in a pretended terminal.
test('the built program finds out that it is in a terminal, and how wide that is', async ({ skip }) => {
  skip(!HAS_SCRIPT, NO_SCRIPT)
  const p = project()
  p.put('.moot/config.json', { writes: 'ask' })
  const write = p.terminal(`moot write db 'We chose SQLite.${' A long sentence.'.repeat(20)}'`, {
    input: 'y\n',
  })
  expect(write).toEqual({ status: 0, out: expect.stringContaining('[y/N]') })
  expect(p.terminal('moot search sqlite').out).toContain(`${ESC}[1mSQLite${ESC}[22m`)
  const { out } = p.terminal('moot latest', { env: { NO_COLOR: '1' } })
  expect(out.split('\n').filter((line) => line.length > 60)).toEqual([])
})
