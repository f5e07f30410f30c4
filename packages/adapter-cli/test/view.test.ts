import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { BIN, project } from './support/cli.js'

test('view prints its address, serves the memory, creates nothing, and stops on a signal', async () => {
  const { root, add, files } = project()
  const id = await add('We chose SQLite.')
  const before = files()
  const child = spawn(process.execPath, [BIN, 'view', '--port', '0', '--json'], { cwd: root })
  onTestFinished(() => void child.kill('SIGKILL'))
  const url = new URL(JSON.parse(String(await once(child.stdout, 'data'))).url)
  expect(await (await fetch(url)).text()).toContain('<title>Mootbook</title>')
  const headers = { authorization: `Bearer ${url.searchParams.get('token')}` }
  const response = await fetch(new URL('api/entries', url), { method: 'POST', headers, body: '{"q":"sqli"}' })
  expect((await response.json()).cards).toMatchObject([{ id }])
  child.kill('SIGINT')
  expect(await once(child, 'exit')).toEqual([0, null])
  expect(files()).toEqual(before)
})

test('view --out writes a site, and refuses a folder that is in use', async () => {
  const { add, json, run, put, files } = project()
  await add('We chose SQLite.')
  expect(await json('view', '--out', 'site')).toMatchObject({ entries: 1, kbs: ['project'] })
  expect(files()['site/data.js']).toContain('We chose SQLite.')
  put('docs/notes.md', 'Mine.')
  expect(await run(['view', '--out', 'docs'])).toMatchObject({
    status: 1,
    err: expect.stringContaining('notes.md'),
  })
  expect((await run(['view', '--out', 'site', '--port', '1'])).status).toBe(2)
  expect(await run(['view', '--kb', 'absent'])).toMatchObject({
    status: 1,
    err: expect.stringContaining('absent'),
  })
})
