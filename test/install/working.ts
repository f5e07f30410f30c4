// What "it works" means for an install, however it was made.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, onTestFinished, test } from 'vitest'
import { emptyProject, ROOT, sh } from '../support/install.js'

const TEXT = 'We chose SQLite because it needs no server.'

export function testCommand(binOf: () => string): void {
  function project() {
    const root = emptyProject()
    sh(root, 'git', ['init', '-q'])
    const moot = (...args) => sh(root, binOf(), args, { MOOT_AUTHOR: 'ann' })
    moot('write', 'storage', TEXT)
    return { root, moot }
  }

  test('moot writes, searches, exports, imports and sets a repository up', () => {
    const { root, moot } = project()
    expect(moot('search', 'why sqlite?')).toContain(TEXT)
    expect(moot('export')).toContain(TEXT)
    writeFileSync(join(root, 'notes.md'), '# Deploys\n\nWe deploy on Fridays.\n')
    moot('import', 'notes.md')
    expect(moot('search', 'deploy')).toContain('Fridays')
    moot('init', '--host', 'claude,codex')
    expect(readFileSync(join(root, '.mcp.json'), 'utf8')).toContain('"moot"')
  })

  test('moot mcp answers a search', async () => {
    const client = new Client({ name: 'check', version: '1' })
    const server = { command: binOf(), args: ['mcp'], cwd: project().root, env: process.env }
    await client.connect(new StdioClientTransport(server))
    onTestFinished(() => client.close())
    const found = await client.callTool({ name: 'memory_search', arguments: { query: 'sqlite' } })
    expect(JSON.stringify(found)).toContain(TEXT)
  })

  test('moot view serves its page and its scripts', async () => {
    const view = spawn(binOf(), ['view', '--port', '0', '--no-open'], { cwd: project().root })
    onTestFinished(() => void view.kill())
    const [url] = await Promise.race([once(createInterface(view.stdout), 'line'), once(view, 'exit')])
    const page = await (await fetch(url)).text()
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(page)
    expect((await fetch(new URL(script, url))).status).toBe(200)
  })

  test('the PostgreSQL driver loads, and says that it finds no server', () => {
    const root = emptyProject()
    const env = { ...process.env, MOOT_POSTGRES_URL: `postgres:///moot?host=${encodeURIComponent(root)}` }
    const { stdout } = spawnSync(binOf(), ['init', '--store', 'postgres', '--json'], { cwd: root, env })
    expect(JSON.parse(stdout).error.code).toBe('UNREACHABLE')
  })
}

export function testImport(folderOf: () => string, name: string): void {
  test(`import from '${name}' runs, with sound types`, () => {
    const folder = folderOf()
    const source = `import { type Entry, openProject } from '${name}'
      const memory = await openProject(${JSON.stringify(emptyProject())}, { author: 'ann' })
      const entry: Entry = (await memory.write({ topics: ['storage'], text: '${TEXT}' })).entry
      // @ts-expect-error With no types, this would pass.
      entry.nothing
      const { hits } = await memory.search({ query: 'why sqlite?' })
      console.log(hits[0]?.entry.text)
      await memory.close()`
    writeFileSync(join(folder, 'use.ts'), source)
    const types = ['--typeRoots', dirname(join(ROOT, 'node_modules/@types/node')), '--types', 'node']
    const flags = ['--strict', '--module', 'nodenext', '--target', 'es2023', '--lib', 'es2023', ...types]
    sh(folder, join(ROOT, 'node_modules/.bin/tsc'), [...flags, 'use.ts'])
    expect(sh(folder, process.execPath, ['use.js'])).toBe(`${TEXT}\n`)
  })
}
