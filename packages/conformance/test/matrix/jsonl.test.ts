import { createJsonlStore } from '@mootbook/store-jsonl'
import { testEveryAdapter } from './matrix.js'

testEveryAdapter('jsonl', (root) => ({ direct: createJsonlStore({ root, author: 'dan' }) }))
