import { join } from 'node:path'
import { createMemoryStore } from '@mootbook/core'
import { createClaimsStore } from '@mootbook/store-claims'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { createSiyuanStore } from '@mootbook/store-siyuan'
import { post } from '../siyuan.js'
import { POSTGRES } from './postgres.js'
import { loadStore, type System } from './system.js'

const siyuan: System = {
  name: 'siyuan',
  lacks: () => (process.env.MOOT_TEST_SIYUAN_URL ? undefined : 'MOOT_TEST_SIYUAN_URL'),
  async load(documents) {
    const connection = {
      url: process.env.MOOT_TEST_SIYUAN_URL ?? '',
      token: process.env.MOOT_TEST_SIYUAN_TOKEN,
    }
    const made = await post<{ notebook: { id: string } }>(connection, 'notebook/createNotebook', {
      name: `Mootbook recall ${Date.now()}`,
    })
    const notebook = made.notebook.id
    const remove = (): Promise<void> => post(connection, 'notebook/removeNotebook', { notebook })
    try {
      const loaded = await loadStore(createSiyuanStore({ ...connection, notebook }), documents)
      return { ...loaded, close: () => loaded.close().finally(remove) }
    } catch (error) {
      await remove()
      throw error
    }
  },
}

export const STORES: readonly System[] = [
  {
    name: 'jsonl',
    load: (documents, root) =>
      loadStore(createJsonlStore({ root, cacheDir: join(root, 'cache') }), documents),
  },
  {
    name: 'claims',
    load: (documents, root) =>
      loadStore(
        createClaimsStore({ root, cacheDir: join(root, 'cache'), trustDir: join(root, 'trust') }),
        documents,
      ),
  },
  { name: 'memory', load: (documents) => loadStore(createMemoryStore(), documents) },
  siyuan,
  POSTGRES,
]
