import { MockLanguageModelV3 } from 'ai/test'
import { expect, test } from 'vitest'
import { runAgent as custom } from '../../../examples/custom-agent.mjs'
import { runAgent as vercel } from '../../../examples/vercel-ai-agent.mjs'
import { open, repo } from './folders.js'

/** A scripted model. Each step is decided from what the last tool said, as a real model's would be. */
function script() {
  const steps = [
    () => ['memory_search', { query: 'why sqlite?' }],
    (said) => ['memory_contest', { id: /\[([a-z]{6})\] proposed/.exec(said)[1] }],
    (said, all) =>
      /reason is missing/.test(said) && [
        'memory_contest',
        { id: /\[([a-z]{6})\]/.exec(all)[1], reason: 'It locks up on NFS.' },
      ],
    () => ['memory_write', { topics: '["storage","nfs"]', text: 'Builds run on network mounts.' }],
  ]
  return (messages) => steps.shift()?.(JSON.stringify(messages.at(-1)), JSON.stringify(messages))
}

const RUNS = {
  'custom-agent': (request, next, offered) =>
    custom({
      ...request,
      complete(messages, schemas) {
        offered(schemas)
        const [name, args] = next(messages) || []
        return name ? { toolCalls: [{ id: name, name, args }] } : { text: 'Done.' }
      },
    }),
  'vercel-agent': (request, next, offered) =>
    vercel({
      ...request,
      model: new MockLanguageModelV3({
        async doGenerate({ prompt, tools }) {
          offered(tools)
          const [toolName, args] = next(prompt) || []
          const call = {
            type: 'tool-call',
            toolCallId: `call-${prompt.length}`,
            toolName,
            input: JSON.stringify(args),
          }
          return {
            content: [toolName ? call : { type: 'text', text: 'Done.' }],
            finishReason: { unified: toolName ? 'tool-calls' : 'stop' },
            usage: { inputTokens: {}, outputTokens: {} },
            warnings: [],
          }
        },
      }),
    }),
}

test.each(Object.keys(RUNS))('the example %s searches, mends a call, contests and writes', async (agent) => {
  const dir = repo()
  const memory = await open(dir)
  await memory.write({ topics: ['storage'], text: 'We chose SQLite.' })
  const offered = (tools) =>
    expect(tools.filter(({ name }) => name !== 'file').map(({ inputSchema }) => inputSchema.type)).toEqual(
      Array(5).fill('object'),
    )
  expect(await RUNS[agent]({ dir, prompt: 'Check our storage.' }, script(), offered)).toBe('Done.')
  expect((await memory.list()).entries).toMatchObject([
    { topics: ['storage', 'nfs'], author: 'ann', agent },
    { status: 'contested', contests: [{ reason: 'It locks up on NFS.', agent }] },
  ])
})
