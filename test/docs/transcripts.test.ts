import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { BIN } from '../../packages/adapter-cli/test/support/cli.js'
import { blocksIn, ROOT, readPage } from './pages.js'
import { replay, stepsOf } from './transcript.js'

/** The one commit that the guides ask about. */
const HISTORY = `git init -q -b main; git config user.name Ann; git config user.email ann@example.com
mkdir src; echo 'export const retries = 3' > src/webhook.ts; git add src
git commit -q -m 'Stop webhook retries at three' -m 'The provider blocks a key after five failures in a minute.'`
const PAGES = ['README', 'docs/first-steps', 'docs/team', 'docs/own-agent', 'docs/configuration']

/** A built clone, beside a repository named `your-project`, and a home with `moot` on its PATH. */
function desk() {
  const home = mkdtempSync(join(tmpdir(), 'desk-'))
  const [clone, project, own, installed] = ['mootbook', 'your-project', '.local/bin', 'bin'].map((name) => {
    mkdirSync(join(home, name), { recursive: true })
    return join(home, name)
  })
  symlinkSync(join(ROOT, 'packages'), join(clone, 'packages'))
  symlinkSync(BIN, join(installed, 'moot'))
  const PATH = [own, installed, process.env.PATH].join(delimiter)
  const env = {
    ...process.env,
    PATH,
    HOME: home,
    XDG_CONFIG_HOME: join(home, '.config'),
    MOOT_AUTHOR: 'Ann',
    MOOTBOOK: ROOT,
  }
  execFileSync('sh', ['-ec', HISTORY], { cwd: project, env })
  return { clone, project, env }
}

describe.skipIf(process.platform === 'win32')('transcripts, which need a POSIX shell', () => {
  test.each(PAGES.map((name) => `${name}.md`))('%s prints what it shows', (name) => {
    // Installing has tests of its own.
    const steps = blocksIn([readPage(name)], 'console')
      .flatMap(stepsOf)
      .filter(({ command }) => !/^(npm|git clone) /.test(command))
    const { clone, project, env } = desk()
    expect(steps.filter(({ shown }) => shown !== '')).not.toEqual([])
    replay(steps, { cwd: steps.some(({ command }) => command.startsWith('cd ')) ? clone : project, env })
  })

  test.each([
    ['$ moot write a "One"\nabcdef\n$ moot contest abcdef "No"\nabcdef  accepted\n', 'to match'],
    ['$ moot contest abcdef "No"\n', 'to be'],
  ])('a wrong one is caught: %j', (text, cause) => {
    const { project, env } = desk()
    expect(() => replay(stepsOf({ text }), { cwd: project, env })).toThrow(cause)
  })
})
