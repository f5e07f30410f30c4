import { planGuidance, reviewGuidance } from '@mootbook/core/view'
import {
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  rpcError,
  type Server,
} from '../protocol.js'

const PROMPTS: readonly { name: string; title: string; description: string; text(): string }[] = [
  {
    name: 'plan',
    title: 'Before you build',
    description: 'How to use memory before a task.',
    text: planGuidance,
  },
  {
    name: 'review',
    title: 'Before you finish',
    description: 'What to save to memory after a task.',
    text: reviewGuidance,
  },
]

export function offerPrompts(server: Server): void {
  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: PROMPTS.map(({ name, title, description }) => ({ name, title, description })),
  }))

  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const prompt = PROMPTS.find(({ name }) => name === params.name)
    if (!prompt) {
      const names = PROMPTS.map(({ name }) => name).join(', ')
      throw rpcError(ErrorCode.InvalidParams, `There is no such prompt. The prompts are: ${names}.`)
    }
    return {
      description: prompt.description,
      messages: [{ role: 'user', content: { type: 'text', text: prompt.text() } }],
    }
  })
}
