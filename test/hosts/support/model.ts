// A scripted model on loopback. It speaks the four APIs that the hosts use, and records what it is sent.
import { randomUUID } from 'node:crypto'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/** One reply: words, or a call of a tool. With `tokens`, it claims that the conversation is that long. */
export type Step = { say?: string; tool?: string; args?: unknown; namespace?: string; tokens?: number }

export interface Request {
  /** Every string of the conversation and the system prompt. Gemini CLI's escapes are undone. */
  text: string
  // biome-ignore lint/suspicious/noExplicitAny: each API has its own shape
  body: any
}

const ASKS_FOR_SUMMARY =
  /respond only with the summary|Your task is to create a detailed summary|CONTEXT CHECKPOINT COMPACTION/
/** The answer to a request for a title or a summary. */
export const SUMMARY = 'The summary of all so far.'
const SUMMARY_REPLY = { say: `<summary><state_snapshot>${SUMMARY}</state_snapshot></summary>` }

const newId = (prefix) => `${prefix}_${randomUUID().replaceAll('-', '').slice(0, 20)}`

function anthropic({ say, tool, args, tokens = 10 }: Step) {
  const usage = { input_tokens: tokens, output_tokens: 1 }
  return [
    {
      type: 'message_start',
      message: { id: newId('msg'), type: 'message', role: 'assistant', model: 'm', content: [], usage },
    },
    {
      type: 'content_block_start',
      index: 0,
      content_block: tool
        ? { type: 'tool_use', id: newId('toolu'), name: tool, input: {} }
        : { type: 'text', text: '' },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: tool
        ? { type: 'input_json_delta', partial_json: JSON.stringify(args) }
        : { type: 'text_delta', text: say },
    },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]
}

function responses({ say, tool, args, namespace, tokens = 10 }: Step) {
  const call = { id: newId('fc'), call_id: newId('call'), name: tool, namespace }
  const item = !tool
    ? { type: 'message', id: newId('msg'), role: 'assistant', content: [{ type: 'output_text', text: say }] }
    : typeof args === 'string'
      ? { type: 'custom_tool_call', ...call, input: args }
      : { type: 'function_call', ...call, arguments: JSON.stringify(args) }
  const response = {
    id: newId('resp'),
    usage: { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 },
  }
  return [
    { type: 'response.created', response },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response },
  ]
}

function chat({ say, tool, args, tokens = 10 }: Step) {
  const call = { name: tool, arguments: JSON.stringify(args) }
  const delta = tool
    ? { tool_calls: [{ index: 0, id: newId('call'), type: 'function', function: call }] }
    : { content: say }
  const chunk = { id: newId('chat'), object: 'chat.completion.chunk', created: 1, model: 'm' }
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    {
      ...chunk,
      choices: [{ index: 0, delta: {}, finish_reason: tool ? 'tool_calls' : 'stop' }],
      usage: { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 },
    },
  ]
}

function gemini({ say, tool, args, tokens = 10 }: Step) {
  const parts = [tool ? { functionCall: { name: tool, args } } : { text: say }]
  return [
    {
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: tokens, totalTokenCount: tokens + 1 },
    },
  ]
}

const STREAMS = [
  [/\/messages(\?|$)/, anthropic],
  [/\/responses$/, responses],
  [/\/chat\/completions$/, chat],
  [/:streamGenerateContent/, gemini],
] as const

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : []
}

/** Codex lists its tools in the conversation. Some hosts offer tools with a request for a summary too. */
function isTurn({ text, body }: Request): boolean {
  const hasTools = body.tools?.length > 0 || body.input?.some(({ tools }) => tools?.length > 0)
  return hasTools && !ASKS_FOR_SUMMARY.test(text)
}

export async function startModel(next: (request: Request) => Step) {
  const server = createServer(async (incoming, reply) => {
    const url = incoming.url ?? ''
    // biome-ignore lint/suspicious/noExplicitAny: as above
    const body: any = await json(incoming).catch(() => ({}))
    const stream = STREAMS.find(([path]) => path.test(url))?.[1]
    if (!stream) {
      const [whole] = gemini(SUMMARY_REPLY)
      reply.writeHead(/:generateContent/.test(url) ? 200 : 404, { 'content-type': 'application/json' })
      return reply.end(JSON.stringify(whole))
    }
    const text = stringsIn({ ...body, tools: undefined }).join('\n')
    const request = { text: text.replaceAll('&lt;', '<').replaceAll('&gt;', '>'), body }
    reply.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of stream(isTurn(request) ? next(request) : SUMMARY_REPLY))
      reply.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
    reply.end(stream === chat ? 'data: [DONE]\n\n' : '')
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  return {
    url: `http://127.0.0.1:${(server.address() as { port: number }).port}`,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
