import { spawnSync } from 'node:child_process'
import { expect } from 'vitest'

const ID = /^[a-z]{6}$/
const CWD_MARK = '\n<cwd>'

export function stepsOf({ text }) {
  return text
    .split(/^\$ /m)
    .slice(1)
    .map((step) => {
      const [command, ...output] = step.trimEnd().split('\n')
      return { command, shown: output.join('\n') }
    })
}

/** Numbers may differ, as may the padding after them, and `…` stands for any text. */
function patternOf(shown) {
  const escaped = shown.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  return new RegExp(`^${escaped.replace(/\d+( *)/g, '\\d+ *').replaceAll('…', '[^]*')}$`)
}

/**
 * Runs each step in a shell. It must print what is shown, and succeed unless that says FAILED. An id that a
 * step prints alone stands for the real one from then on.
 */
export function replay(steps, { cwd, env }) {
  const ids = new Map()
  const withRealIds = (text) => text.replace(/\b[a-z]{6}\b/g, (word) => ids.get(word) ?? word)
  let folder = cwd
  for (const { command, shown } of steps) {
    const script = `exec 2>&1\n${withRealIds(command)}\nstatus=$?; printf '${CWD_MARK}%s' "$PWD"; exit $status`
    const { status, stdout } = spawnSync('sh', ['-c', script], { cwd: folder, env, encoding: 'utf8' })
    const [output, after] = stdout.split(CWD_MARK)
    // Advice on standard error comes and goes with the state of git, and a page may leave it out.
    const printed = (/^moot: /m.test(shown) ? output : output.replace(/^moot: .*\n/gm, '')).trimEnd()
    expect(status, `${command}\n${output}`).toBe(/^FAILED/m.test(shown) ? 1 : 0)
    if (ID.test(shown) && ID.test(printed) && !ids.has(shown)) ids.set(shown, printed)
    if (shown !== '') expect(printed, command).toMatch(patternOf(withRealIds(shown)))
    folder = after
  }
}
