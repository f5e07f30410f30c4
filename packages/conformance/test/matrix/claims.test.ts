import { createClaimsStore } from '@mootbook/store-claims'
import { testEveryAdapter } from './matrix.js'

testEveryAdapter('claims', (root) => ({ direct: createClaimsStore({ root, author: 'dan' }) }))
