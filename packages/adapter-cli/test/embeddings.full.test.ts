import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folder, key, project } from './support/cli.js'

/** Knows one synonym, and notes which kind of process embedded each text. */
const EMBEDDER = `import { appendFileSync } from 'node:fs'
  export const model = 'toy'
  export const embed = (texts) => texts.map((text) => {
    appendFileSync(process.env.SEEN, (process.argv.find((word) => /^(hook|reindex)$/.test(word)) ?? 'worker') + ': ' + text + '\\n')
    return /car|automobile/.test(text) ? [1, -1] : [-1, -1]
  })`

test.each([
  ['hook', 'entries'],
  ['hook', 'commits'],
  ['reindex', 'commits'],
])('%s leaves many %s to a worker, and a hook then finds them by meaning', async (command, what) => {
  const SEEN = join(folder(), 'seen')
  const here = project({ SEEN, XDG_CACHE_HOME: folder(), MOOT_HOOK_SECONDS: '60' })
  here.userConfig({ embeddings: { module: here.put(join(folder(), 'toy.mjs'), EMBEDDER) } })
  const texts = Array.from(
    { length: 70 },
    (_, at) =>
      `Paint the ${at === 0 ? 'car' : `fence ${at}`}\n\nIt would rust otherwise, because it stands in the rain.`,
  )
  if (what === 'entries')
    here.segment(
      texts.map((text, at) => ({
        id: key(`${at}`.replace(/\d/g, (digit) => 'bcdefghjkm'[digit])),
        topics: ['yard'],
        text,
      })),
    )
  else {
    for (const text of texts) here.git('commit', '-q', '--allow-empty', '-m', text)
    await here.ok('kb', 'add', 'history', '--store', 'git')
  }
  const hook = () => {
    const call = {
      hook_event_name: 'UserPromptSubmit',
      session_id: String(Math.random()),
      prompt: 'automobile upholstery',
    }
    return here.spawn(['hook', 'claude'], { input: JSON.stringify({ ...call, cwd: here.root }) }).out
  }
  if (command === 'hook') expect(hook()).toBe('')
  else here.spawn(['reindex'])
  const seen = () => readFileSync(SEEN, 'utf8').match(/^\w+(?=: Paint)/gm)
  await expect.poll(seen, { timeout: 60_000 }).toEqual(Array(70).fill('worker'))
  await expect.poll(hook, { timeout: 60_000 }).toContain('Paint the car')
})
