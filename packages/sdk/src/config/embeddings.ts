import type { Warning } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { textOf, warnOfIgnored } from './fields.js'
import { badConfig } from './json-file.js'
import { pathOf } from './paths.js'

/** At most one of these. With none, the default model. */
export interface EmbeddingsConfig {
  /** A model's name on Hugging Face. */
  model?: string
  /** A folder that holds a model. */
  path?: string
  /** A module of the user's that exports `model` and `embed`. */
  module?: string
}

/** Nothing when search is by words alone. */
export function embeddingsOf(
  file: string,
  value: unknown,
  warn: (warning: Warning) => void,
): EmbeddingsConfig | undefined {
  if (value === undefined || value === null || value === false) return undefined
  if (value === true) return {}
  const takes = 'one of: model, path, module'
  if (!isObject(value)) throw badConfig(file, `"embeddings" must be true, false, or an object with ${takes}.`)
  const { model, path, module, ...rest } = value
  warnOfIgnored(file, Object.keys(rest), `"embeddings" takes ${takes}.`, warn)
  const config = {
    model: textOf(file, 'embeddings.model', model),
    path: pathOf(file, 'embeddings.path', path),
    module: pathOf(file, 'embeddings.module', module),
  }
  if (Object.values(config).filter(Boolean).length > 1)
    throw badConfig(file, `"embeddings" takes only ${takes}.`)
  return config
}
