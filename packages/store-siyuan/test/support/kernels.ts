import { afterAll, describe, onTestFinished, type TestAPI, test } from 'vitest'
import { type FakeOptions, startFakeKernel } from './fake/server.js'
import { connect, type Kernel, type KernelOptions, type Server } from './kernel.js'
import { startRealKernel } from './real-kernel.js'

export { type Kernel, newId, type Reply } from './kernel.js'

export interface KernelSuite {
  name: 'fake kernel' | 'fake 3.8 kernel' | 'real kernel'
  test: TestAPI
  /** The kernel that this suite's tests share, started at the first call. Give each test a notebook of its own. */
  start(): Promise<Kernel>
  /** A kernel for the current test alone, which may stop it or change its settings. */
  startOwn(options?: KernelOptions): Promise<Kernel>
}

export const REAL_KERNEL = process.env.MOOT_TEST_SIYUAN_KERNEL

/**
 * Registers tests for the fake, and again for the real kernel if MOOT_TEST_SIYUAN_KERNEL names one.
 * Every kernel started is stopped for you.
 */
export function forEachKernel(register: (suite: KernelSuite) => void): void {
  describe('fake kernel', () => register(suite('fake kernel', startFakeKernel)))
  if (REAL_KERNEL)
    describe('real kernel', () =>
      register(suite('real kernel', (options) => startRealKernel(REAL_KERNEL, options))))
}

/** As `forEachKernel`, and again for the fake as SiYuan 3.8. */
export function forEachVersion(register: (suite: KernelSuite) => void): void {
  forEachKernel(register)
  const launch = (options?: KernelOptions) => startFakeKernel({ ...options, profile: '3.8' })
  describe('fake 3.8 kernel', () => register(suite('fake 3.8 kernel', launch)))
}

/** A fake for the current test alone, for what the real kernel cannot be made to do. */
export async function startFake(options?: FakeOptions): Promise<Kernel> {
  const kernel = connect(await startFakeKernel(options))
  onTestFinished(kernel.stop)
  return kernel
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
