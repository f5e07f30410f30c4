import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Embedder, messageOf, type Progress } from '@mootbook/core'
import type { EmbeddingsConfig } from '../config/embeddings.js'
import { badConfig } from '../config/json-file.js'

/** Not a dependency: only those who want the model's runtime install it. */
const PACKAGE = '@mootbook/embed-local'

/** Beside this program or beside the user's config, and never from the project, whose code is not trusted. */
function findPackage(configFile: string): string {
  for (const from of [import.meta.url, configFile]) {
    try {
      return createRequire(from).resolve(PACKAGE)
    } catch {
      // Not installed there.
    }
  }
  throw new Error(
    `${PACKAGE} is not installed. Run: npm install --ignore-scripts --prefix "${dirname(configFile)}" <Mootbook's folder>/packages/embed-local`,
  )
}

async function ownEmbedder(module: string, configFile: string): Promise<Embedder> {
  try {
    return await import(pathToFileURL(module).href)
  } catch (error) {
    throw badConfig(configFile, `"embeddings.module" could not be loaded: ${messageOf(error)}`)
  }
}

export async function loadEmbedder(
  { module, model, path }: EmbeddingsConfig,
  configFile: string,
  onProgress: ((progress: Progress) => void) | undefined,
): Promise<Embedder> {
  if (module !== undefined) return ownEmbedder(module, configFile)
  const { localEmbedder } = await import(pathToFileURL(findPackage(configFile)).href)
  return localEmbedder({ model, path, onProgress })
}
