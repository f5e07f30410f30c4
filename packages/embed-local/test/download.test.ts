import { once } from 'node:events'
import { mkdtempSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { download } from '../src/files.js'
import { localEmbedder } from '../src/index.js'

const folder = () => mkdtempSync(join(tmpdir(), 'dir-'))
const filesUnder = (dir) =>
  readdirSync(dir, { recursive: true })
    .filter((name) => statSync(join(dir, name)).isFile())
    .sort()

/** A hub on loopback, for the faults that the real one cannot be made to have. */
async function hub(answer) {
  const asked = []
  const server = createServer((request, response) => {
    asked.push(request.url)
    answer(request.url, response)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}/`)
  vi.stubEnv('HF_HUB_OFFLINE', '')
  vi.stubEnv('XDG_CACHE_HOME', folder())
  return asked
}

afterEach(() => vi.unstubAllEnvs())

test('a model without quantised weights is downloaded in full, once', async () => {
  const asked = await hub((url, response) => response.writeHead(/quantized/.test(url) ? 404 : 200).end('{}'))
  const dir = await download('acme/tiny', undefined)
  expect(filesUnder(dir)).toEqual([join('onnx', 'model.onnx'), 'tokenizer.json'])
  asked.length = 0
  expect(await download('acme/tiny', undefined)).toBe(dir)
  expect(asked).toEqual([])
})

test.each([
  ['a refusal', (response) => response.writeHead(403).end(), 'the hub answered 403'],
  ['no such model', (response) => response.writeHead(404).end(), 'the hub has no tokenizer.json'],
  ['a login page', (response) => response.end('<html>Log in</html>'), 'what came is not tokenizer.json'],
  [
    'a broken connection',
    (response) => response.writeHead(200, { 'content-length': 99 }).write('{', () => response.destroy()),
    'could not be downloaded',
  ],
])('after %s, the cause is named and nothing is kept', async (_, answer, cause) => {
  await hub((_url, response) => answer(response))
  await expect(localEmbedder({ model: 'acme/tiny' }).embed(['a'], 'query')).rejects.toThrow(cause)
  expect(filesUnder(process.env.XDG_CACHE_HOME)).toEqual([])
})

test('HF_HUB_OFFLINE keeps it from asking', async () => {
  const asked = await hub((_, response) => response.end('{}'))
  vi.stubEnv('HF_HUB_OFFLINE', '1')
  await expect(download('acme/tiny', undefined)).rejects.toThrow('HF_HUB_OFFLINE')
  expect(asked).toEqual([])
})

test.each([
  { model: '../up' },
  { model: 'a/..' },
  { model: 'tiny' },
  { model: 'a/b', path: 'c' },
  { path: '' },
  { name: 'a/b' },
])('the options %j are refused', (options) => {
  expect(() => localEmbedder(options)).toThrow(expect.objectContaining({ code: 'INVALID_INPUT' }))
})

test('a folder must hold a model, and another model there gets another name', async () => {
  const path = folder()
  expect(() => localEmbedder({ path })).toThrow('holds no model')
  writeFileSync(join(path, 'tokenizer.json'), '{}')
  writeFileSync(join(path, 'model.onnx'), 'one')
  const first = localEmbedder({ path })
  await expect(first.embed(['a'], 'query')).rejects.toThrow(`The model in ${path} could not be loaded`)
  writeFileSync(join(path, 'model.onnx'), 'another')
  expect(localEmbedder({ path }).model).not.toBe(first.model)
})
