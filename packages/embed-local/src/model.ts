// Runs an ONNX sentence encoder. It is loaded on first use, because the runtime is large.

import { readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { Tokenizer } from '@huggingface/tokenizers'
import { MootError, messageOf } from '@mootbook/core'
import { decode } from '@mootbook/node'
import runtime from 'onnxruntime-node'
import { findModelFiles } from './files.js'

/** Small sentence models are trained on no more than this. */
const MAX_TOKENS = 128
/** Enough for that many tokens, without tokenising all of a pasted log. */
const MAX_CHARACTERS: number = 16 * MAX_TOKENS
/** One short text keeps no more threads than this busy. */
const MAX_THREADS = 4

export type Model = (text: string) => Promise<Float32Array>

function toTensor(numbers: readonly number[]): runtime.Tensor {
  return new runtime.Tensor('int64', BigInt64Array.from(numbers, BigInt), [1, numbers.length])
}

/** Returns the mean of the tokens' vectors. An output that the model has already pooled is returned as it is. */
function meanPool({ data, dims }: runtime.Tensor): Float32Array {
  const size = dims.at(-1) ?? 0
  const sum = new Float32Array(size)
  for (let at = 0; at < data.length; at++) sum[at % size] = (sum[at % size] as number) + (data[at] as number)
  return sum.map((total) => (total * size) / data.length)
}

async function open(folder: string): Promise<{ tokenizer: Tokenizer; session: runtime.InferenceSession }> {
  const files = findModelFiles(folder)
  try {
    const tokenizer = new Tokenizer(JSON.parse(decode(readFileSync(files.tokenizer))), {})
    const session = await runtime.InferenceSession.create(files.weights, {
      intraOpNumThreads: Math.min(MAX_THREADS, Math.ceil(availableParallelism() / 2)),
      // Optimising the graph would add half to the time of loading, which each hook pays, and speeds up nothing.
      graphOptimizationLevel: 'disabled',
      // Its log would go straight to the user's terminal.
      logSeverityLevel: 4,
    })
    return { tokenizer, session }
  } catch (error) {
    const message = `The model in ${folder} could not be loaded (${messageOf(error)}). Replace its files, or delete the folder if it was downloaded.`
    throw new MootError('STORAGE', message, { cause: error })
  }
}

export async function loadModel(folder: string): Promise<Model> {
  const { tokenizer, session } = await open(folder)
  const output =
    session.outputNames.find((name) => name === 'sentence_embedding') ?? session.outputNames[0] ?? ''
  return async (text) => {
    const { ids: all } = tokenizer.encode(text.slice(0, MAX_CHARACTERS))
    // The last token closes the text.
    const ids: number[] = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all
    const inputs = {
      input_ids: toTensor(ids),
      attention_mask: toTensor(ids.map(() => 1)),
      token_type_ids: toTensor(ids.map(() => 0)),
    }
    const taken = Object.entries(inputs).filter(([name]) => session.inputNames.includes(name))
    return meanPool((await session.run(Object.fromEntries(taken), [output]))[output] as runtime.Tensor)
  }
}
