import { afterAll, describe, onTestFinished, type TestAPI, test } from 'vitest'
import { connect, type Kernel, type Server } from './kernel.js'
import { startRealKernel } from './real-kernel.js'

export { type Kernel, newId, type Reply } from './kernel.js'

export interface KernelOptions {
  readOnly?: boolean
}

export interface KernelSuite {
  name: 'fake kernel' | 'real kernel'
  test: TestAPI
  /** The kernel that this suite's tests share, started at the first call. Give each test a notebook of its own. */
  start(): Promise<Kernel>
  /** A kernel for the current test alone, which may stop it or change its settings. */
  startOwn(options?: KernelOptions): Promise<Kernel>
}

const binary = process.env.MOOT_TEST_SIYUAN_KERNEL

/** Registers the same tests for each kernel, under its name. Every kernel started is stopped for you. */
export function forEachKernel(register: (suite: KernelSuite) => void): void {
  const title = binary ? 'real kernel' : 'real kernel (skipped: MOOT_TEST_SIYUAN_KERNEL is not set)'
  describe.skipIf(!binary)(title, () => {
    register(suite('real kernel', (options) => startRealKernel(binary as string, options)))
  })
}

function suite(name: KernelSuite['name'], launch: (options?: KernelOptions) => Promise<Server>): KernelSuite {
  let shared: Promise<Kernel> | undefined
  afterAll(async () => {
    await (await shared?.catch(() => undefined))?.stop()
  }, 120_000)
  return {
    name,
    test,
    start: () => (shared ??= launch().then(connect)),
    async startOwn(options) {
      const starting = launch(options).then(connect)
      onTestFinished(async () => (await starting.catch(() => undefined))?.stop(), 120_000)
      return starting
    },
  }
}
