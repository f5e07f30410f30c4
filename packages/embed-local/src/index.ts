import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Embedder, Progress } from '@mootbook/core'
import { checkOptions, invalid } from '@mootbook/core/driver'
import { download, findModelFiles, isDownloaded, isModelName } from './files.js'
import type { Model } from './model.js'

export const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2'

export interface LocalOptions {
  /** A model on Hugging Face, as `owner/name`. It is downloaded once, on first use. */
  model?: string
  /** Instead of `model`: a folder that holds one. Nothing is downloaded. */
  path?: string
  /** Called with the bytes of a download. */
  onProgress?(progress: Progress): void
}

function check(options: LocalOptions): void {
  checkOptions(options, ['model', 'path', 'onProgress'])
  const { model, path } = options
  if (model !== undefined && path !== undefined) throw invalid('Give a model or a path, not both.')
  if (path !== undefined && (typeof path !== 'string' || path.trim() === ''))
    throw invalid('path must name a folder.')
  if (model !== undefined && !isModelName(model))
    throw invalid(
      `model must be a name on Hugging Face, such as "${DEFAULT_MODEL}". For a folder, give its path.`,
    )
}

/** Returns a name that changes when the user puts another model in the folder. */
function nameLocalModel(folder: string): string {
  const stamps = Object.values(findModelFiles(folder)).map((file) => {
    const { size, mtimeMs } = statSync(file)
    return `${size}@${mtimeMs}`
  })
  return [folder, ...stamps].join(' ')
}

/** A sentence-embedding model in ONNX form, run on this machine. It is loaded when it is first used. */
export function localEmbedder(options: LocalOptions = {}): Embedder {
  check(options)
  const { model = DEFAULT_MODEL, path, onProgress } = options
  const folder = path === undefined ? undefined : resolve(path)
  let loading: Promise<Model> | undefined

  async function load(): Promise<Model> {
    const { loadModel } = await import('./model.js')
    return loadModel(folder ?? (await download(model, onProgress)))
  }

  return {
    model: folder === undefined ? model : nameLocalModel(folder),
    isReady: () => folder !== undefined || isDownloaded(model),
    async embed(texts) {
      loading ??= load().catch((error: unknown) => {
        loading = undefined
        throw error
      })
      const embedOne = await loading
      // A quantised model scales by its whole batch, so a text's vector would depend on its neighbours.
      const vectors: Float32Array[] = []
      for (const text of texts) vectors.push(await embedOne(text))
      return vectors
    },
  }
}
