import { onTestFinished } from 'vitest'
import { createSiyuanStore } from '../src/index.js'
import { startProxy } from './support/proxy.js'
import { skipHttp, skipSnapshotWaits } from './support/shortcuts.js'

/** A new notebook, a store that reaches it through a proxy, and the user's hands in SiYuan. */
export async function openNotebook(kernel, { overHttp = false, ...options } = {}) {
  skipSnapshotWaits(kernel)
  const notebook = await kernel.newNotebook()
  const proxy = await startProxy(kernel)
  if (!overHttp) skipHttp(proxy)
  const warnings = []
  const open = (more = {}) => {
    const store = createSiyuanStore({
      url: proxy.url,
      token: kernel.token,
      notebook,
      author: 'alice',
      onWarning: (warning) => warnings.push(warning),
      ...options,
      ...more,
    })
    onTestFinished(() => store.close())
    return store
  }
  const store = open()

  async function rows(columns, where) {
    await kernel.flush()
    const stmt = `SELECT DISTINCT ${columns} FROM blocks WHERE box = '${notebook}' AND ${where} LIMIT 9999`
    return (await kernel.data('query/sql', { stmt })) ?? []
  }
  const children = (id) => kernel.data('block/getChildBlocks', { id })
  return {
    kernel,
    notebook,
    proxy,
    warnings,
    open,
    store,
    rows,
    children,
    write: async (text, more = {}) => (await store.write({ topics: ['general'], text, ...more })).entry,
    get: async (id) => (await store.get({ id })).entry,
    found: async (query) => (await store.search({ query, limit: 1000 })).hits.map(({ entry }) => entry.key),
    async note(path, markdown, tags) {
      const id = await kernel.data('filetree/createDocWithMd', { notebook, path, markdown, tags })
      await kernel.flush()
      return id
    },
    documentOf: async ({ key }) =>
      (await rows('id', `type = 'd' AND ial LIKE '%custom-moot-key="${key}"%'`))[0].id,
    shown: async (id) => (await children(id)).map(({ markdown }) => markdown),
    attributes: (id) => kernel.data('attr/getBlockAttrs', { id }),
    retype: (id, data) => kernel.data('block/updateBlock', { id, dataType: 'markdown', data }),
    async deleteDocument(id) {
      await kernel.data('filetree/removeDocByID', { id })
      while ((await rows('id', `id = '${id}'`)).length > 0) await new Promise((done) => setTimeout(done, 20))
    },
  }
}

export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('The call succeeded.')),
    (error) => error,
  )
