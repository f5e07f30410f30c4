import { readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { Tokenizer } from '@huggingface/tokenizers'
import { MootError, messageOf } from '@mootbook/core'
import runtime from 'onnxruntime-node'
import { filesIn } from './files.js'

/** Small sentence models are trained on no more than this. */
const MOST_TOKENS = 256
/** Enough for that many tokens, without tokenising all of a pasted log. */
const MOST_CHARACTERS: number = 16 * MOST_TOKENS
/** One short text keeps no more threads than this busy. */
const MOST_THREADS = 4

export type Model = (text: string) => Promise<Float32Array>

function tensorOf(numbers: readonly number[]): runtime.Tensor {
  return new runtime.Tensor('int64', BigInt64Array.from(numbers, BigInt), [1, numbers.length])
}

/** The mean of the tokens' vectors. An output that the model has pooled already is its own mean. */
function pooled({ data, dims }: runtime.Tensor): Float32Array {
  const size = dims.at(-1) ?? 0
  const sum = new Float32Array(size)
  for (let at = 0; at < data.length; at++) sum[at % size] = (sum[at % size] as number) + (data[at] as number)
  return sum.map((total) => (total * size) / data.length)
}

async function open(folder: string): Promise<{ tokenizer: Tokenizer; session: runtime.InferenceSession }> {
  const files = filesIn(folder)
  try {
    // The decoder drops a BOM.
    const tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(readFileSync(files.tokenizer))), {})
    const session = await runtime.InferenceSession.create(files.weights, {
      intraOpNumThreads: Math.min(MOST_THREADS, Math.ceil(availableParallelism() / 2)),
      // Its log would go straight to the user's terminal.
      logSeverityLevel: 4,
    })
    return { tokenizer, session }
  } catch (error) {
    const advice = 'Replace its files, or delete the folder if it was downloaded.'
    throw new MootError(
      'STORAGE',
      `The model in ${folder} could not be loaded (${messageOf(error)}). ${advice}`,
      {
        cause: error,
      },
    )
  }
}

export async function loadModel(folder: string): Promise<Model> {
  const { tokenizer, session } = await open(folder)
  const output =
    session.outputNames.find((name) => name === 'sentence_embedding') ?? session.outputNames[0] ?? ''
  return async (text) => {
    const { ids: all } = tokenizer.encode(text.slice(0, MOST_CHARACTERS))
    // The last token closes the text.
    const ids: number[] =
      all.length > MOST_TOKENS ? [...all.slice(0, MOST_TOKENS - 1), ...all.slice(-1)] : all
    const inputs = {
      input_ids: tensorOf(ids),
      attention_mask: tensorOf(ids.map(() => 1)),
      token_type_ids: tensorOf(ids.map(() => 0)),
    }
    const taken = Object.entries(inputs).filter(([name]) => session.inputNames.includes(name))
    return pooled((await session.run(Object.fromEntries(taken), [output]))[output] as runtime.Tensor)
  }
}
