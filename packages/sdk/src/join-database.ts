// SHIM
import type { UserConfig } from './config/read.js'
import { setUpStore } from './config/stores.js'

export async function joinDatabase(
  { root, kb }: { root: string; kb: string },
  user: UserConfig,
  { sharedName, dryRun }: { sharedName?: string; dryRun?: boolean },
): Promise<{ name: string | undefined }> {
  const request = { root, given: { sharedName }, dryRun }
  return { name: (await setUpStore({ name: kb, store: 'postgres' }, user, request)).settings.sharedName }
}
