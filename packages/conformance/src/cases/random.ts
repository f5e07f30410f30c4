import type { Case, Context } from '../case.js'
import { runSequence } from '../random/sequence.js'

const STEPS: number = 80

export const RANDOM: readonly Case[] = [
  ...[1, 2, 3].map(
    (sequence): Case => ({
      title: `sequence ${sequence} agrees with the model`,
      run: ({ store, seed }: Context): Promise<void> =>
        runSequence([store], { seed, sequence, steps: STEPS }),
    }),
  ),
  {
    title: 'a sequence spread over two handles agrees with the model',
    reopens: true,
    async run({ store, reopen, seed }: Context): Promise<void> {
      await runSequence([store, await reopen()], { seed, sequence: 4, steps: STEPS })
    },
  },
]
