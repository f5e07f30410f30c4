import type { Awaitable, MemoryStore, WriteMode } from '@mootbook/core'
import type { TestFunction } from '../suite/test-store.js'
import type { Adapter } from './adapter.js'
import type { Scenario, Setting } from './scenarios.js'
import { exchange, SCENARIOS } from './scenarios.js'

/** Starts an adapter on a project. `approves` is what its user answers when asked; without it there is nobody to ask. */
export type Connect<Project> = (project: Project, user: { approves?: boolean }) => Awaitable<Adapter>

export interface TestAdapterOptions<Project extends { store: MemoryStore }> {
  /** Prefixes test titles. Never decides which tests run. */
  name: string
  /**
   * Makes a project with one new, empty KB that has these `writes`, for each test. Its `store` reaches that
   * KB directly, past the write gate. The suite closes it and every adapter, even on failure.
   */
  create(kb: { writes: WriteMode }): Awaitable<Project>
  connect: Connect<Project>
  /** Other adapters, by name. Each must read and contest what this one writes. */
  peers?: Record<string, Connect<Project>>
  test: TestFunction
}

async function play<Project extends { store: MemoryStore }>(
  { create, connect }: TestAdapterOptions<Project>,
  { writes = 'allow', approves }: Pick<Scenario, 'writes' | 'approves'>,
  run: (setting: Setting, start: (connect: Connect<Project>) => Promise<Adapter>) => Promise<void>,
): Promise<void> {
  const project = await create({ writes })
  const opened: Pick<Adapter, 'close'>[] = [project.store]
  async function start(which: Connect<Project>): Promise<Adapter> {
    const adapter = await which(project, { approves })
    opened.push(adapter)
    return adapter
  }

  const outcomes = await Promise.allSettled([
    start(connect).then((adapter) => run({ adapter, store: project.store }, start)),
  ])
  outcomes.push(...(await Promise.allSettled(opened.map(async (each) => each.close()))))
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
}

/** Registers the scenarios that every adapter must pass. */
export function testAdapter<Project extends { store: MemoryStore }>(
  options: TestAdapterOptions<Project>,
): void {
  const { name, test, peers = {} } = options
  for (const scenario of SCENARIOS)
    test(`${name}: ${scenario.title}`, () => play(options, scenario, scenario.run))
  for (const [peer, connect] of Object.entries(peers)) {
    test(`${name}: what it writes is read and contested through ${peer}`, () =>
      play(options, {}, async (setting, start) => exchange(setting, await start(connect))))
  }
}
