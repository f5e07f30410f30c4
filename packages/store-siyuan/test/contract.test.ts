import { expect, test, vi } from 'vitest'
import { blockEndpoints } from './contract/block-endpoints.js'
import { documentEndpoints, indexEndpoints, notebookEndpoints } from './contract/endpoints.js'
import { historyTraps } from './contract/history-traps.js'
import { indexTraps } from './contract/index-traps.js'
import { proxyFaults } from './contract/proxy-faults.js'
import { textTraps } from './contract/text-traps.js'
import { writeTraps } from './contract/write-traps.js'
import { forEachKernel, startFake } from './support/kernels.js'

// The same facts are asked of the fake and of the real kernel. Where they differ, mend the fake.

const login = (url: string, token: string) =>
  fetch(`${url}/api/notebook/lsNotebooks`, { method: 'POST', headers: { authorization: `Token ${token}` } })

forEachKernel((suite) => {
  const endpoints = [notebookEndpoints, documentEndpoints, blockEndpoints, indexEndpoints]
  for (const register of [...endpoints, writeTraps, indexTraps, historyTraps, textTraps, proxyFaults])
    register(suite)

  suite.test('trap 12: 3.7.3 locks nobody out', async () => {
    const { url, token } = await suite.start()
    for (let attempt = 0; attempt < 10; attempt++) expect((await login(url, 'wrong')).status).toBe(401)
    expect((await login(url, token)).status).toBe(200)
  })
})

test('trap 12: as 3.8, the fake locks out after six failures, and each call in the lock extends it', async (context) => {
  vi.useFakeTimers({ toFake: ['Date'] })
  context.onTestFinished(() => void vi.useRealTimers())
  const { url, token } = await startFake({ profile: '3.8' })
  const after = async (seconds: number) => {
    vi.setSystemTime(Date.now() + seconds * 1000)
    const { status, headers } = await login(url, token)
    return [status, headers.get('retry-after')]
  }
  for (let attempt = 0; attempt < 6; attempt++) expect((await login(url, 'wrong')).status).toBe(401)
  expect(await after(0)).toEqual([429, '60'])
  expect(await after(61)).toEqual([429, '59'])
  expect(await after(241)).toEqual([200, null])
})
