import { expect, test } from 'vitest'
import { TESTED_KERNELS } from '../src/index.js'
import { connect } from './support/kernel.js'
import { REAL_KERNEL } from './support/kernels.js'
import { startRealKernel } from './support/real-kernel.js'

// With MOOT_TEST_SIYUAN_KERNEL set, `forEachKernel` repeats every test of the fake on the real kernel.
// Without it those are not registered, and this test reports that they did not run.
test('the real kernel, on which the tests of the fake are repeated, has a tested version', async (context) => {
  context.skip(!REAL_KERNEL, 'MOOT_TEST_SIYUAN_KERNEL is not set, so no test ran on a real SiYuan kernel.')
  const kernel = connect(await startRealKernel(REAL_KERNEL as string))
  context.onTestFinished(kernel.stop)
  expect(TESTED_KERNELS).toContain(await kernel.data('system/version'))
})
