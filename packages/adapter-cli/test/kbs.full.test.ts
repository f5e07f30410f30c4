import { expect, test } from 'vitest'
import { BIN, HAS_SCRIPT, NO_SCRIPT, project } from './support/cli.js'

test.skipIf(!HAS_SCRIPT)(`a question in a terminal times out${HAS_SCRIPT ? '' : ` (${NO_SCRIPT})`}`, () => {
  const p = project()
  p.userConfig({ writes: 'ask', writeConfirmTimeout: 0.05 })
  // Input stays open and silent until the command has ended.
  const { out } = p.shell(`mkfifo in; script -qec "$RUN" /dev/null <in & exec 3>in; wait`, {
    env: { RUN: `"${process.execPath}" "${BIN}" write db x`, SHELL: '/bin/sh' },
  })
  expect(out).toMatch(/Change the KB "project"\?.*no answer came in 0\.05 s/s)
})
