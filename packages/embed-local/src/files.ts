import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MootError } from '@mootbook/core'

export const TOKENIZER = 'tokenizer.json'
/** The first that exists is used. Quantised weights are a quarter of the size, and faster. */
export const WEIGHTS: readonly string[] = [
  'onnx/model_quantized.onnx',
  'onnx/model.onnx',
  'model_quantized.onnx',
  'model.onnx',
]

export function firstIn(folder: string, names: readonly string[]): string | undefined {
  return names.map((name) => join(folder, name)).find((file) => existsSync(file))
}

export function filesIn(folder: string): { tokenizer: string; weights: string } {
  const tokenizer = firstIn(folder, [TOKENIZER])
  const weights = firstIn(folder, WEIGHTS)
  if (tokenizer && weights) return { tokenizer, weights }
  const needs = `${TOKENIZER}, and model.onnx or model_quantized.onnx, beside it or under onnx/`
  throw new MootError('BAD_CONFIG', `${folder} holds no model. It needs ${needs}.`)
}
