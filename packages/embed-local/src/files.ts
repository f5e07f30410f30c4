// Finds a model's files in a folder, and downloads them from Hugging Face.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MootError, messageOf, type Progress } from '@mootbook/core'
import { defaultCacheDir, writeDurably } from '@mootbook/node'

const TOKENIZER = 'tokenizer.json'
/** The first that exists is used. Quantised weights are a quarter of the size, and faster. */
const WEIGHTS: readonly string[] = [
  'onnx/model_quantized.onnx',
  'onnx/model.onnx',
  'model_quantized.onnx',
  'model.onnx',
]

function findFirst(folder: string, names: readonly string[]): string | undefined {
  return names.map((name) => join(folder, name)).find((file) => existsSync(file))
}

export function findModelFiles(folder: string): { tokenizer: string; weights: string } {
  const tokenizer = findFirst(folder, [TOKENIZER])
  const weights = findFirst(folder, WEIGHTS)
  if (tokenizer && weights) return { tokenizer, weights }
  const needs = `${TOKENIZER}, and model.onnx or model_quantized.onnx, beside it or under onnx/`
  throw new MootError('BAD_CONFIG', `${folder} holds no model. It needs ${needs}.`)
}

/** The name becomes a path, so no part of it may begin with a dot. */
const MODEL_NAME: RegExp = /^\w[\w.-]{0,95}\/\w[\w.-]{0,95}$/
const SILENCE_SECONDS = 15

type OnProgress = ((progress: Progress) => void) | undefined

export function isModelName(name: unknown): boolean {
  return typeof name === 'string' && MODEL_NAME.test(name)
}

/** Returns undefined if the model has no such file. */
async function fetchFile(model: string, name: string, onProgress: OnProgress): Promise<Buffer | undefined> {
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) throw new Error('HF_HUB_OFFLINE is set')
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')
  const abort = new AbortController()
  const giveUp = (): void => abort.abort(new Error(`no answer came in ${SILENCE_SECONDS} s`))
  const timer = setTimeout(giveUp, SILENCE_SECONDS * 1000)
  const chunks: Uint8Array[] = []
  let done = 0
  try {
    const { status, headers, body } = await fetch(`${hub}/${model}/resolve/main/${name}`, {
      signal: abort.signal,
    })
    if (status !== 200 || !body) {
      await body?.cancel()
      if (status === 404) return undefined
      throw new Error(`the hub answered ${status}`)
    }
    const total = Number(headers.get('content-length'))
    for await (const chunk of body) {
      timer.refresh()
      chunks.push(chunk)
      done += chunk.length
      if (done < total) onProgress?.({ done, total })
    }
    return Buffer.concat(chunks)
  } finally {
    clearTimeout(timer)
    if (done > 0) onProgress?.({ done, total: done })
  }
}

async function fetchFirst(
  model: string,
  names: readonly string[],
  folder: string,
  onProgress: OnProgress,
): Promise<void> {
  if (findFirst(folder, names)) return
  for (const name of names) {
    const bytes = await fetchFile(model, name, onProgress)
    if (!bytes) continue
    // A captive portal answers everything with its own page, which must not be kept as the model.
    if (/^\s*(<|$)/.test(bytes.toString('latin1', 0, 64))) throw new Error(`what came is not ${name}`)
    return writeDurably(join(folder, name), bytes)
  }
  throw new Error(`the hub has no ${names.slice(0, 2).join(' or ')} for it`)
}

function cacheFolder(model: string): string {
  return join(defaultCacheDir(), 'models', model)
}

export function isDownloaded(model: string): boolean {
  return [[TOKENIZER], WEIGHTS].every((names) => findFirst(cacheFolder(model), names))
}

/** Returns the folder that holds the model. Once it is there, the hub is not asked again. */
export async function download(model: string, onProgress: OnProgress): Promise<string> {
  const folder = cacheFolder(model)
  try {
    await fetchFirst(model, [TOKENIZER], folder, undefined)
    await fetchFirst(model, WEIGHTS, folder, onProgress)
    return folder
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error)
    throw new MootError(
      'UNREACHABLE',
      `The model ${model} could not be downloaded: ${cause}. Check its name and your connection, or give the path of a folder that holds it.`,
      { cause: error },
    )
  }
}
