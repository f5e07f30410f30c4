import { expect } from 'vitest'
import type { Kernel } from '../support/kernels.js'

/** Well formed, and the id of nothing. */
export const MISSING = '20200101000000-missing'

export const md = (data: string) => ({ dataType: 'markdown', data })

/** Repeats a read until the assertion holds; the limit only guards against a hang. */
export const eventually = (read: () => Promise<unknown>) => expect.poll(read, { timeout: 30_000 })

/** A new notebook, with short ways to write and read it. */
export async function notebookIn(starting: Promise<Kernel>) {
  const kernel = await starting
  const notebook = await kernel.newNotebook()
  const { data } = kernel
  const children = (id: string) => data('block/getChildBlocks', { id })
  const create = (path: string, markdown = '', more = {}): Promise<string> =>
    data('filetree/createDocWithMd', { notebook, path, markdown, ...more })
  const sql = (stmt: string) => data('query/sql', { stmt, mode: 'readonly' })
  return {
    ...kernel,
    notebook,
    children,
    create,
    sql,
    /** Creates a document and gives its id, then those of its blocks. */
    async write(markdown: string, path = '/Note'): Promise<string[]> {
      const id = await create(path, markdown)
      return [id, ...(await children(id)).map((block) => block.id)]
    },
    texts: async (id: string) => (await children(id)).map((block) => block.markdown ?? ''),
    attrs: (id: string) => data('attr/getBlockAttrs', { id }),
    setAttrs: (id: string, attrs: object) => data('attr/setBlockAttrs', { id, attrs }),
    idsAt: (path: string) => data('filetree/getIDsByHPath', { notebook, path }),
    code: async (endpoint: string, body: object) => (await kernel.call(endpoint, body)).code,
    search: (query: string, more = {}) =>
      data('search/fullTextSearchBlock', { query, paths: [notebook], ...more }),
    kramdown: async (id: string): Promise<string> => (await data('block/getBlockKramdown', { id })).kramdown,
    rowCount: async (id: string) => (await sql(`SELECT id FROM blocks WHERE id = '${id}'`)).length,
  }
}
