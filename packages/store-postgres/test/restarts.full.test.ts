import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { onOwnServer } from './support/own-server.js'
import { eventsIn, newKb, open } from './support/servers.js'

const WORKER = fileURLToPath(new URL('support/worker.mjs', import.meta.url))
const CHANGES_BETWEEN_RESTARTS = 4

onOwnServer((server) => {
  test('eight processes write and contest through restarts and crashes, and each acknowledged change is there once', async () => {
    const kb = newKb(await server.newDatabase())
    // The store must not take this for an answer: a crash would lose the last commits.
    kb.url += '?options=-c%20synchronous_commit%3Doff'
    const store = open(kb)
    const ids = []
    for (const text of ['First.', 'Second.', 'Third.'])
      ids.push((await store.write({ topics: ['shared'], text })).entry.id)

    const workers = Array.from({ length: 8 }, (_, at) => {
      const child = spawn(process.execPath, [WORKER, JSON.stringify({ ...kb, ids, author: `worker${at}` })], {
        stdio: ['pipe', 'pipe', 'inherit'],
      })
      onTestFinished(() => void child.kill())
      const reports = []
      createInterface({ input: child.stdout }).on('line', (line) => reports.push(JSON.parse(line)))
      return { child, reports, closed: once(child, 'close') }
    })
    const acknowledged = () =>
      workers.map(({ reports }) => reports.filter(({ code }) => code === 'OK').length)
    async function untilEachHasWorked() {
      const goals = acknowledged().map((count) => count + CHANGES_BETWEEN_RESTARTS)
      await expect
        .poll(() => acknowledged().every((count, at) => count >= goals[at]), {
          timeout: 100_000,
          interval: 20,
        })
        .toBe(true)
    }
    for (const signal of ['SIGINT', 'SIGQUIT', 'SIGINT', 'SIGQUIT']) {
      await untilEachHasWorked()
      await server.restart(signal)
    }
    await untilEachHasWorked()
    for (const { child } of workers) child.stdin.end()
    expect((await Promise.all(workers.map(({ closed }) => closed))).map(([status]) => status)).toEqual(
      Array(8).fill(0),
    )

    const reports = workers.flatMap((worker) => worker.reports)
    expect(reports.filter(({ code }) => code !== 'OK' && code !== 'UNREACHABLE')).toEqual([])
    const events = (await eventsIn(store)).slice(ids.length)
    expect(events.map(({ text, reason }) => text ?? reason).sort()).toEqual(
      reports.flatMap(({ text, code }) => (code === 'OK' ? text : [])).sort(),
    )
    // Each contest was checked against the one before, so no two saw the same history.
    const contests = events.filter(({ type }) => type === 'contest')
    expect(new Set(contests.map(({ seen }) => seen.join())).size).toBe(contests.length)
    const writes = events.length - contests.length
    expect((await store.topics()).topics).toContainEqual({ topic: 'fleet', count: writes })
    expect((await store.search({ query: 'turn', limit: 100_000 })).hits).toHaveLength(writes + ids.length)
  }, 400_000)
})
